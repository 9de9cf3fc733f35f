# Translated by a language model from en/board.yaml, which documents the entries.

mark.1: X
mark.2: O
mark.3: △
color.1: 🔵
color.2: 🔴
color.3: 🟠
turn_order.1: empieza
turn_order.2: sale en segundo lugar
turn_order.3: sale en tercer lugar
size.1: "{mark} pequeña"
size.2: "{mark} mediana"
size.3: "{mark} grande"
cell_label.exclusive.1: x·
cell_label.exclusive.2: o·
move.place: "{to}"
move.from_to: "{from} → {to}"
move.piece: "{piece} → {to}"
list.and: " y "
cell.0: arriba izquierda
cell.1: arriba centro
cell.2: arriba derecha
cell.3: centro izquierda
cell.4: centro
cell.5: centro derecha
cell.6: abajo izquierda
cell.7: abajo centro
cell.8: abajo derecha

name.fallback: Sin nombre
name.guest.1: "**Visita**"
name.guest.2: "**Visita 2**"
name.with_universe: "{name} ({universe})"
board.title: "**{game}** · {rule}"

challenge.named: "{challenger} reta a {invitee} a una partida."
challenge.open: "{challenger} busca rival. Cualquiera puede unirse."
challenge.settings: "{challenger} lleva {mark} y {turn_order}, con {clock} por jugada. El reto caduca en {wait}."
challenge.invitation: "{challenger} invita a alguien a jugar desde su chat privado. Envíale un enlace o el código; sirve una sola vez.\n{join_methods}"
challenge.waiting: "{challenger} ha enviado invitaciones a una partida."
challenge.link: "🔗 {link}"
challenge.code: "🔑 `/join {code}` en un chat privado conmigo"
inline.title: "Reto: {game}"
inline.description: "{rule} {clock} por jugada."

time.seconds: {one: "{count} segundo", other: "{count} segundos"}
time.minutes: {one: "{count} minuto", other: "{count} minutos"}
time.hours: {one: "{count} hora", other: "{count} horas"}
time.days: {one: "{count} día", other: "{count} días"}
time_left.seconds: "{count} s"
time_left.minutes: "{count} min"
time_left.hours: "{count} h"

rating.provisional: "{points}?"
rating.change: "{player} {rating} ({change})"
rating.line: "📈 {changes}"

notice.reminder: "⏰ {player}, te toca en {game}. Tiempo restante: {time_left}. {/games} trae de vuelta el tablero."
notice.started: "🔔 {player}, tu partida de {game} ha empezado."
notice.left: Has dejado tu puesto.
notice.relocated: "Esta partida de {game} sigue en un mensaje más reciente."

seat.taken: "{color} {mark}: {player}"
seat.invited: "{color} {mark}: reservado para {player}"
seat.open: "{color} {mark}: libre"

board.person: "{player} ({mark})"
board.cpu: "{player} ({mark}, {level})"
board.versus: "{first} vs {second}"
board.score.cpu: "Tú {wins} · CPU {losses} · Empates {draws}"
board.score.people: "{first} {wins} · {second} {losses} · Empates {draws}"
board.reserve: "Reserva: {reserve}"
board.next: "Sigue: {color} {player} ({mark})"
board.then: "Luego: {color} {player} ({mark})"
board.reserve_count: "{next}, {count} en reserva"
board.draw_offer: "{player} ofrece empate."
board.discovered: "Marca descubierta: {cell}. {turn}"
board.turn: "{augmentation} · Turno de {player} ({mark}): {prompt}"
board.thinking: La CPU está pensando…
board.clock: "{bar} {time_left}"
board.rematch: "{player} quiere la revancha. {other}: basta con pulsar Revancha."

prompt.cell: elige una casilla.
prompt.cells: "elige {count} casillas."
prompt.column: elige una columna.
prompt.zone: elige una zona.
prompt.from: elige qué ficha mover.
prompt.cell_or_piece: elige una casilla, o qué ficha mover.
prompt.to: "lleva la ficha ({from}) a una casilla verde."
prompt.incomplete: "{moves}, y una casilla más."
prompt.complete: "¿{moves}?"
prompt.private_view: pulsa Mi tablero para jugar.
prompt.wait: espera su jugada.

elimination.time: "{player} ({mark}) agotó su tiempo."
elimination.resignation: "{player} ({mark}) se rindió."
elimination.leaving: "{player} ({mark}) salió del chat."

ending.line: "🏆 ¡{winner} gana con una línea!"
ending.losing_line: "🏆 Gana {winner}: {loser} completó una línea."
ending.blockade: "🏆 Gana {winner}: {loser} no tiene jugada."
ending.forfeit: "🏳️ Gana la CPU: no queda ninguna persona en la partida."
ending.time: "⏰ Gana {winner}: {loser} agotó su tiempo."
ending.resignation: "🏳️ Gana {winner}: {loser} se rindió."
ending.leaving: "🚪 Gana {winner}: {loser} salió del chat."
ending.draw: 🤝 Empate.
ending.repetition: "🤝 Empate: la misma posición se dio tres veces."
ending.agreed: 🤝 Empate de mutuo acuerdo.
ending.too_long: "🤝 Empate: la partida llegó a 1000 jugadas."
ending.declined: "{invitee} rechazó el reto de {host}."
ending.withdrawn: "{host} retiró el reto."
ending.lapsed: "El reto de {host} caducó sin respuesta."
ending.called_off: Esta partida se anuló, sin resultado.
ending.unreachable: "Esta partida terminó sin resultado porque no pude seguir mostrando el tablero. Nadie perdió."

extension.outage: "⏳ {player} recibe más tiempo: estuve sin conexión o tuve un problema."
extension.connection: "⏳ {player} recibe más tiempo: puede que no me llegaran las pulsaciones."
extension.board: "⏳ {player} recibe más tiempo: no pude mostrar el tablero."

alt.board: "Tablero, fila por fila: {rows}."
alt.free: libre
alt.proposed: propuesta
alt.line: "Línea: {from} – {to}."
alt.size: "Tablero de {columns} columnas y {rows} filas, con a1 arriba a la izquierda."
alt.last_move: Última
alt.proposal: Propuesta
alt.vanishing: se desvanece
alt.selected: levantada
alt.target: alcanzable
alt.terrain.1: "solo para {mark}"
alt.terrain.2: cerrada
alt.terrain.3: pegajosa
alt.terrain.4: oculta

button.join: Unirme
button.decline: Rechazar
button.withdraw: Retirar
button.accept: Aceptar
button.resign: Rendirse
button.restart: Reiniciar
button.impulses: Impulsos
button.cpu: "CPU con {mark}"
button.back: Atrás
button.tips: Fichas
button.draw: Ofrecer empate
button.accept_draw: Aceptar empate
button.look: Mi tablero
button.again: Revancha
button.reset: Poner a cero
button.confirm: Sí, a cero
button.keep: Conservar

note.proposed: "Propuesta: {moves}. Pulsa Aceptar para jugarla."
note.next: "Ahora: {prompt}"
note.zoomed: "Ahora: espera los botones nuevos. Tu reloj también espera."
note.played: "Jugada: {moves}."
note.discovered: "Tu rival tiene una marca ahí: {cell}. Elige otra."
note.reserve: "Tu reserva: {reserve}"
note.draw_offered: Has ofrecido empate. La oferta vale hasta que juegue tu rival.
note.resign: Pulsa Rendirse otra vez para dejar la partida. Cuenta como derrota.
note.rematch_offered: Has pedido otra partida. Empieza cuando todo el mundo pulse Revancha.
note.impulses: "Tus impulsos: **{first}** y **{second}**. No cambian ninguna regla: son dados privados, que solo ves tú, y hacen el juego menos previsible."
impulse.subtle: Sutil
impulse.basic: Básico
impulse.rare: Raro
impulse.common: Común

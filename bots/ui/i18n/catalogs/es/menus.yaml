# Translated by a language model from en/menus.yaml, which documents the entries.

field.theme: "🎨 Tema: **{value}**"
field.theme.button: 🎨 Tema
field.theme.list: "🎨 **¿Cómo quieres tus imágenes?**\nUn tablero compartido lleva el tema de quien empezó la partida."
field.usualtheme: "🎨 Tema habitual: **{value}**"
field.usualtheme.button: 🎨 Tema habitual
field.usualtheme.list: 🎨 **¿Qué tema para quien no elige ninguno?**
theme.auto: Automático
theme.auto.hint: El de la comunidad o, si no, Neón.
theme.neon: Neón
theme.neon.hint: Marcas luminosas sobre cristal esmerilado.
theme.regal: Regio
theme.regal.hint: Colores vivos sobre negro.
theme.hyper: Híper
theme.hyper.hint: Baldosas en relieve sobre blanco.
theme.misty: Bruma
theme.misty.hint: Profundidad suave sobre gris claro.
button.share: Repetición
link.share: 🎞 Repetición
replay.shared: {one: "🎞 **Repetición: {game}** · {count} turno", other: "🎞 **Repetición: {game}** · {count} turnos"}
alt.replay: "Una repetición de la partida, jugada a jugada. {ending}"
alt.stats: "Tarjeta de resultados. Victorias: {wins}, empates: {draws}, derrotas: {losses}."
alt.trend: "Gráfico de la puntuación en {game}, de {from} a {to}."
alt.leaderboard: "Gráfico de las mejores puntuaciones en {game}: {ratings}."

stats.totals: "**Victorias {wins} · Derrotas {losses} · Empates {draws}**"
stats.owner: "Resultados de {player}"
stats.people: "Personas: {wins} V, {losses} D, {draws} E"
stats.cpu: "CPU {level}: {wins} V, {losses} D, {draws} E"
stats.augmented: "Con tutor, aparte: {wins} V, {losses} D, {draws} E"
stats.streak: {one: "Racha: {count} victoria · Mejor racha: {best}", other: "Racha: {count} victorias · Mejor racha: {best}"}
stats.confirm: "{player}, ¿poner a cero tus resultados y rachas? No se puede deshacer."
stats.recent_outcomes: "Últimas, desde la más antigua: {outcomes}"
stats.ratings: "**Puntuaciones**{legend}\n{ratings}"
stats.provisional: " (? es provisional)"
stats.rating: "{game} {rating}"
stats.opponents: "**Cara a cara**\n{opponents}"
stats.opponent: "{opponent}: {wins} V, {losses} D, {draws} E"
stats.anonymous: Juegas como Incógnito, que no tiene resultados. Estos son los de tu nombre.
outcome_icon.won: 🟢
outcome_icon.lost: 🔴
outcome_icon.drew: ⚪️
outcome_icon.hosted: 📱

link.back: ↩ Atrás
link.home: 🏠 Inicio
link.first: ⏮
link.previous: ◀
link.next: ▶
link.last: ⏭
link.open: 🔒 Abrir
link.retry: ✏️ Reintentar
link.play: ▶ Nueva partida
link.leaderboard: 🏆 Ranking
link.player: 📊 Resultados
link.history: 📜 Historial
link.personas: 🎭 Perfiles
link.games: ♟ Partidas
link.settings: ⚙️ Ajustes
link.friend: 👤 Elegir a alguien
link.persona.new: ➕ Nuevo perfil
link.persona.community: ➕ Para aquí
link.persona.global: ➕ Global
link.persona.delete: 🗑 Borrar uno
link.cancel: No, conservar
link.delete: Sí, borrar
link.reset: Poner a cero
link.scores.cancel: Conservar
link.scores.reset: Sí, a cero
link.find: 🔍 Buscar a alguien
link.block: 🚫 Bloquear
link.block.someone: 🚫 Bloquear a…
link.game: 🎲 Otro juego
link.community_scope: 🏘 Esta comunidad
link.global_scope: 🌍 Global
link.all_games: 🔒 Ver todas
link.blocked: 🚫 Bloqueos
link.privacy: 🔒 Privacidad
link.community: 🛡 Comunidad
link.remove: "✖ {item}"
link.erase: 🗑 Borrar mis datos
link.erase.confirm: Sí, borrarlo todo
link.export: 📄 Exportar datos
link.channels: 📍 Dónde
link.allow_channel: ➕ Permitir este
link.all_channels: En todas partes
link.roles: 👥 Quién
link.role: ➕ Permitir un rol
link.members: Cualquier miembro
link.admins: Solo admins
accessible_label.first: Al principio
accessible_label.previous: Anterior
accessible_label.next: Siguiente
accessible_label.last: Al final
text_prompt.friend: "Escribe su nombre o @nombre"
text_prompt.find: "Escribe su nombre o @nombre"
text_prompt.block: "Escribe su nombre o @nombre"
text_prompt.newuser: Escribe un nombre de hasta 24 caracteres
page_number: "Página {page} de {page_count}"
note.chat_busy: "Este chat está saturado: el menú llegará en {wait}. Los menús van más rápido en privado."
private_menu_link: 🔒 Esto es solo para ti. Pulsa Abrir, o envíame el comando en privado.

home: 🏠 **Inicio**
home.greeting: "¡Hola! Juego al tres en raya y a sus parientes, y llevo el marcador cuando juegas con tu gente. {/help} muestra los comandos."
home.changed: ⚠️ Tus opciones habían cambiado. Revísalas y pulsa Nueva partida.
home.player: "👤 Juegas como {player}"

field.current: "Ahora: {value}"
field.hint: " · {hint}"
field.game: "🎲 Juego: **{value}**"
field.game.button: 🎲 Juego
field.game.list: 🎲 **¿Qué juego?**
field.opponent: "🆚 Rival: **{value}**"
field.opponent.button: 🆚 Rival
field.opponent.list: "🆚 **¿Contra quién juegas?**\nUna invitación es un enlace o un código para alguien de cualquier plataforma."
field.side: "🚦 Orden: **{value}**"
field.side.button: 🚦 Orden
field.side.list: 🚦 **¿Cuándo juegas?**
field.clock: "⏱ Reloj: **{value}** por jugada"
field.clock.button: ⏱ Reloj
field.clock.list: "⏱ **¿Cuánto tiempo por jugada?**\nCon un día, te aviso cuando te toque."
field.quick: "⚡ Jugada rápida: **{value}** · Un toque juega, sin Aceptar."
field.quick.button: "⚡ Rápida: {value}"
field.pictures: "🖼 Imágenes: **{value}** · Sin ellas, los tableros son botones y texto."
field.pictures.button: "🖼 Imágenes: {value}"
field.listed: "🌍 Nombre global: **{value}** · Muestra tu nombre en el ranking global."
field.listed.button: "🌍 Nombre global: {value}"
field.challengers: "🥊 Quién puede retarte: **{value}**"
field.challengers.button: 🥊 Retos
field.challengers.list: "🥊 **¿Quién puede retarte por tu nombre?**\nSiempre puedes unirte a un reto abierto."
field.language: "🗣 Idioma: **{value}**"
field.language.button: 🗣 Idioma
field.language.list: "🗣 **¿En qué idioma te hablo?**\nAutomático sigue a tu app. Un tablero compartido sigue a su comunidad."
field.boardlanguage: "🗣 Idioma de los tableros: **{value}**"
field.boardlanguage.button: 🗣 Idioma
field.boardlanguage.list: "🗣 **¿Qué idioma para los tableros que se ven aquí?**\nAutomático usa el del servidor o, si no, el de quien empieza la partida."
field.cooldown: "⏳ Espera: **{value}**"
field.cooldown.button: ⏳ Espera
field.cooldown.list: "⏳ **¿Cuánto debe esperar un miembro para empezar otra partida?**\nPara unirse nunca hay espera."
field.usualgame: "🎲 Juego habitual: **{value}**"
field.usualgame.button: 🎲 Juego habitual
field.usualgame.list: 🎲 **¿Qué juego para quien no elige ninguno?**
field.usualclock: "⏱ Reloj habitual: **{value}** por jugada"
field.usualclock.button: ⏱ Reloj habitual
field.usualclock.list: ⏱ **¿Cuánto tiempo por jugada para quien no elige reloj?**
opponent.friend: "👤 {name}"
opponent.invitee: 🔗 Invitar a alguien
opponent.anyone: 👥 Cualquiera aquí
opponent.cpu: "🤖 CPU {level}"
opponent.device: 📱 Un dispositivo
side.first: Primero
side.second: Después
side.random: Al azar
challengers.everyone: Cualquiera
challengers.opponents: Rivales anteriores
challengers.nobody: Nadie
value.on: sí
value.off: "no"
value.none: Ninguna
value.automatic: Automático

personas: "🎭 **Perfiles**\nAdemás de {account}, puedes tener hasta {max} perfiles, cada uno con sus resultados. Incógnito juega sin dejar registro."
personas.universes: Un perfil nuevo es para este servidor o grupo, o global.
personas.elsewhere: Los de otros servidores y grupos se usan allí, o en privado conmigo.
personas.delete: 🗑 **¿Qué perfil quieres borrar?**
personas.confirm: "🗑 ¿Borrar {name} ({universe}), con sus resultados, puntuaciones e historial? No se puede deshacer."
universe.everywhere: global

history: "📜 **Historial** · {player}"
history.game: "{number}. {outcome} · {game} {opponents} · {date}"
history.versus: "vs {opponents}"
history.cpu: "CPU {level}"
history.device: en un dispositivo
history.date: "2/1/2006"
history.change: "{line} · {rating} ({change})"
history.open: Pulsa un número para recorrer esa partida.
history.empty: Aún no hay partidas terminadas. Empieza una desde Inicio.
outcome.won: 🟢 Victoria
outcome.lost: 🔴 Derrota
outcome.drew: ⚪️ Empate
outcome.hosted: 📱 Jugada
replay.start: {one: "**El inicio.** Sigue {count} turno.", other: "**El inicio.** Siguen {count} turnos."}
replay.unplayed: No se hizo ninguna jugada.
replay.turn: "**Turno {turn} de {turns}**"
replay.move: "{turn} · {player} ({mark}): {moves}"
replay.live: El resto sigue jugando.

leaderboard.community: "🏆 **{game}** · esta comunidad"
leaderboard.global: "🏆 **{game}** · global"
leaderboard.line: "{rank} {player} · **{rating}** · {wins}V {losses}D {draws}E"
leaderboard.rank: "{rank}."
leaderboard.you: "**Tú**"
leaderboard.hidden: (nombre oculto)
leaderboard.own: "Con {rating} ocupas el **puesto {rank}** de {players}."
leaderboard.empty: Nadie tiene puntuación aún. Termina una partida puntuada contra una persona y aparecerás aquí con ella.
leaderboard.unranked: Aún no tienes puesto. Termina una partida puntuada contra una persona para tenerlo.
leaderboard.provisional: Una puntuación con ? es provisional, y va detrás de las firmes.
leaderboard.opt_in: "Aquí los nombres se ocultan hasta activar Nombre global en {/settings}."
leaderboard.games: 🏆 **¿El ranking de qué juego?**

games: ♟ **Tus partidas en curso**
games.this_chat: ♟ **Tus partidas en este chat**
games.open: "{number}. {game} · esperando rival"
games.challenge: "{number}. {game} {opponents} · sin empezar"
games.your_turn: "{number}. {game} {opponents} · **te toca**"
games.their_turn: "{number}. {game} {opponents} · le toca"
games.relocate_hint: Pulsa un número para traer ese tablero al final del chat.
games.empty: No hay ninguna. Empieza una desde Inicio.

settings: ⚙️ **Ajustes**
blocked: "🚫 **Personas bloqueadas**\nNo pueden retarte ni unirse a tus partidas, y no les digo que las has bloqueado."
blocked.unnamed: "Cuenta …{id}"
blocked.none: No has bloqueado a nadie.
blocked.some: "Bloqueos: {count} de {max}. Pulsa un nombre para desbloquearlo."

community: "🛡 **Ajustes de la comunidad**\nValen para todo este servidor o grupo."
community.more: " y {count} más"
community.remove: Pulsa uno para quitarlo de la lista. Una lista vacía lo permite todo.
channels: "📍 **¿Dónde se puede jugar?**\nPara permitir un canal o tema, abre {/settings} allí. Caben hasta {max}."
channels.line: "📍 Dónde: **{value}**"
channels.all: En todas partes
roles: "👥 **¿Quién puede jugar?**\nLos admins siempre pueden."
roles.limit: "Puedes permitir hasta {max} roles."
roles.line: "👥 Quién: **{value}**"
roles.all: Cualquier miembro
roles.admins: Solo admins
roles.some: "Admins y {roles}"
link.recent: "🕘 Rivales recientes"
recent.block: "🚫 **¿A quién quieres bloquear?**"
recent.challenge: "🆚 **¿Con quién quieres volver a jugar?**"
recent.empty: "Aún no has jugado con nadie."
blocked.unknown: "⚠️ No conozco a nadie como {name}. El bloqueo solo funciona si ese es su nombre de usuario exacto."
personas.mark: "Un perfil siempre lleva 🎭, y nunca lo menciono."
home.anonymous: "⚠️ El chat ve lo que escribes en él, así que empieza tus partidas desde este menú. Algunas apps muestran igualmente quién la empezó; una invitación por privado lo oculta. Donde ya aparece tu nombre, juegas con él."
note.named_anonymous: "Este reto te nombra, así que no puedes ir de incógnito. Pulsa otra vez para jugar con tu nombre."
error.anonymous_command: "Aquí todos ven quién envía un comando, así que no irías de incógnito. Empieza la partida desde {/home}, donde están tus opciones."
error.anonymous_in_public: "Aquí todos ven este menú, así que no irías de incógnito. Empieza desde un menú que solo veas tú, o por privado conmigo."
error.unknown_name: "No conozco a nadie como {detail}. Escribe el nombre tal como aparece, o su `@name`."
error.ambiguous_name: "Hay varias personas llamadas {detail}. Escribe su `@name`, o elige en Rivales recientes."
error.opponent_unavailable: "No se puede retar a esa persona aquí. Envía {/invite} para obtener un enlace."
error.persona_stats: "Solo su titular puede ver los resultados de un perfil."

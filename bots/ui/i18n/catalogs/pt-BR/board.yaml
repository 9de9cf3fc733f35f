# Translated by a language model from en/board.yaml, which documents the entries.

mark.1: X
mark.2: O
mark.3: △
color.1: 🔵
color.2: 🔴
color.3: 🟠
turn_order.1: começa
turn_order.2: joga em segundo
turn_order.3: joga em terceiro
size.1: "{mark} pequeno"
size.2: "{mark} médio"
size.3: "{mark} grande"
cell_label.exclusive.1: x·
cell_label.exclusive.2: o·
move.place: "{to}"
move.from_to: "{from} → {to}"
move.piece: "{piece} → {to}"
list.and: " e "
cell.0: alto à esquerda
cell.1: alto no meio
cell.2: alto à direita
cell.3: meio à esquerda
cell.4: centro
cell.5: meio à direita
cell.6: baixo à esquerda
cell.7: baixo no meio
cell.8: baixo à direita

name.fallback: Sem nome
name.guest.1: "**Visitante**"
name.guest.2: "**Visitante 2**"
name.with_universe: "{name} ({universe})"
board.title: "**{game}** · {rule}"

challenge.named: "{challenger} desafia {invitee} para uma partida."
challenge.open: "{challenger} procura oponente. Qualquer pessoa pode entrar."
challenge.settings: "{challenger} é {mark} e {turn_order}, com {clock} por jogada. O desafio expira em {wait}."
challenge.invitation: "{challenger} convida alguém para jogar pelo privado. Envie um link ou o código; vale uma vez só.\n{join_methods}"
challenge.waiting: "{challenger} enviou convites para uma partida."
challenge.link: "🔗 {link}"
challenge.code: "🔑 `/join {code}` no meu privado"
inline.title: "Desafio: {game}"
inline.description: "{rule} {clock} por jogada."

time.seconds: {one: "{count} segundo", other: "{count} segundos"}
time.minutes: {one: "{count} minuto", other: "{count} minutos"}
time.hours: {one: "{count} hora", other: "{count} horas"}
time.days: {one: "{count} dia", other: "{count} dias"}
time_left.seconds: "{count} s"
time_left.minutes: "{count} min"
time_left.hours: "{count} h"

rating.provisional: "{points}?"
rating.change: "{player} {rating} ({change})"
rating.line: "📈 {changes}"

notice.reminder: "⏰ {player}, é sua vez em {game}. Tempo restante: {time_left}. {/games} traz o tabuleiro de volta."
notice.started: "🔔 {player}, sua partida de {game} começou."
notice.left: Você deixou o seu lugar.
notice.relocated: "Esta partida de {game} continua numa mensagem mais nova."

seat.taken: "{color} {mark}: {player}"
seat.invited: "{color} {mark}: reservado para {player}"
seat.open: "{color} {mark}: livre"

board.person: "{player} ({mark})"
board.cpu: "{player} ({mark}, {level})"
board.versus: "{first} vs {second}"
board.score.cpu: "Você {wins} · CPU {losses} · Empates {draws}"
board.score.people: "{first} {wins} · {second} {losses} · Empates {draws}"
board.reserve: "Reserva: {reserve}"
board.next: "A seguir: {color} {player} ({mark})"
board.then: "Depois: {color} {player} ({mark})"
board.reserve_count: "{next}, {count} na reserva"
board.draw_offer: "{player} propõe empate."
board.discovered: "Marca descoberta: {cell}. {turn}"
board.turn: "{augmentation} · Vez de {player} ({mark}): {prompt}"
board.thinking: A CPU está pensando…
board.clock: "{bar} {time_left}"
board.rematch: "{player} quer revanche. {other}: é só tocar em Revanche."

prompt.cell: escolha uma casa.
prompt.cells: "escolha {count} casas."
prompt.column: escolha uma coluna.
prompt.zone: escolha uma zona.
prompt.from: escolha uma peça para mover.
prompt.cell_or_piece: escolha uma casa, ou uma peça para mover.
prompt.to: "leve a peça ({from}) a uma casa verde."
prompt.incomplete: "{moves}, e mais uma casa."
prompt.complete: "{moves}?"
prompt.private_view: toque em Meu tabuleiro para jogar.
prompt.wait: aguarde a jogada.

elimination.time: "{player} ({mark}) ficou sem tempo."
elimination.resignation: "{player} ({mark}) desistiu."
elimination.leaving: "{player} ({mark}) saiu do chat."

ending.line: "🏆 {winner} vence com uma linha!"
ending.losing_line: "🏆 {winner} vence: {loser} fechou uma linha."
ending.blockade: "🏆 {winner} vence: {loser} não tem jogada."
ending.forfeit: "🏳️ A CPU vence: não sobrou ninguém na partida."
ending.time: "⏰ {winner} vence: {loser} ficou sem tempo."
ending.resignation: "🏳️ {winner} vence: {loser} desistiu."
ending.leaving: "🚪 {winner} vence: {loser} saiu do chat."
ending.draw: 🤝 Empate.
ending.repetition: "🤝 Empate: a mesma posição apareceu três vezes."
ending.agreed: 🤝 Empate por acordo.
ending.too_long: "🤝 Empate: a partida chegou a 1.000 jogadas."
ending.declined: "{invitee} recusou o desafio de {host}."
ending.withdrawn: "{host} retirou o desafio."
ending.lapsed: "O desafio de {host} expirou sem resposta."
ending.called_off: Esta partida foi cancelada, sem resultado.
ending.unreachable: "Esta partida terminou sem resultado, porque não consegui mais mostrar o tabuleiro. Ninguém perdeu."

extension.outage: "⏳ {player} ganha mais tempo: fiquei fora do ar ou tive um problema."
extension.connection: "⏳ {player} ganha mais tempo: alguns toques podem não ter chegado até mim."
extension.board: "⏳ {player} ganha mais tempo: não consegui mostrar o tabuleiro."

alt.board: "Tabuleiro, linha por linha: {rows}."
alt.free: livre
alt.proposed: proposta
alt.line: "Linha: {from} – {to}."
alt.size: "Tabuleiro de {columns} colunas e {rows} linhas, com a1 no alto à esquerda."
alt.last_move: Última
alt.proposal: Proposta
alt.vanishing: sumindo
alt.selected: erguida
alt.target: alcançável
alt.terrain.1: "só para {mark}"
alt.terrain.2: trancada
alt.terrain.3: grudenta
alt.terrain.4: oculta

button.join: Entrar
button.decline: Recusar
button.withdraw: Retirar
button.accept: Aceitar
button.resign: Desistir
button.restart: Reiniciar
button.impulses: Impulsos
button.cpu: "CPU como {mark}"
button.back: Voltar
button.tips: Peças
button.draw: Propor empate
button.accept_draw: Aceitar empate
button.look: Meu tabuleiro
button.again: Revanche
button.reset: Zerar placar
button.confirm: Sim, zerar
button.keep: Manter

note.proposed: "Proposta: {moves}. Toque em Aceitar para jogar."
note.next: "Agora: {prompt}"
note.zoomed: "Agora: aguarde os novos botões. Seu relógio também espera."
note.played: "Jogada: {moves}."
note.discovered: "Já há uma marca rival aí: {cell}. Escolha outra casa."
note.reserve: "Sua reserva: {reserve}"
note.draw_offered: Você propôs empate. A proposta vale até a próxima jogada do outro lado.
note.resign: Toque em Desistir de novo para deixar a partida. Conta como derrota.
note.rematch_offered: Você pediu outra partida. Ela começa quando todos tocarem em Revanche.
note.impulses: "Seus impulsos: **{first}** e **{second}**. Não mudam nenhuma regra: são dados secretos, que só você vê, e tornam o jogo menos previsível."
impulse.subtle: Sutil
impulse.basic: Básico
impulse.rare: Raro
impulse.common: Comum

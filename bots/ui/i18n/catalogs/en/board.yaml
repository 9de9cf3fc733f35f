mark.1: X
mark.2: O
mark.3: △
color.1: 🔵
color.2: 🔴
color.3: 🟠
turn_order.1: starts
turn_order.2: goes second
turn_order.3: goes third
size.1: small {mark}
size.2: medium {mark}
size.3: large {mark}
cell_label.exclusive.1: x·
cell_label.exclusive.2: o·
move.place: "{to}"
move.from_to: "{from} to {to}"
move.piece: "{piece} on {to}"
list.and: " and "
cell.0: top left
cell.1: top middle
cell.2: top right
cell.3: middle left
cell.4: centre
cell.5: middle right
cell.6: bottom left
cell.7: bottom middle
cell.8: bottom right

name.fallback: Player
name.guest.1: "**Guest**"
name.guest.2: "**Guest 2**"
name.with_universe: "{name} ({universe})"
board.title: "**{game}** · {rule}"

challenge.named: "{challenger} challenges {invitee} to a game."
challenge.open: "{challenger} is looking for an opponent. Anyone can join."
challenge.settings: "{challenger} is {mark} and {turn_order}, with {clock} a move. The challenge lapses after {wait}."
challenge.invitation: |-
  {challenger} invites a friend to play from their own DM. Send them a link or the code; it works once.
  {join_methods}
challenge.waiting: "{challenger} has invited friends to a game."
challenge.link: "🔗 {link}"
challenge.code: "🔑 `/join {code}` in a DM with me"
inline.title: "Challenge: {game}"
inline.description: "{rule} {clock} a move."

time.seconds: {one: "{count} second", other: "{count} seconds"}
time.minutes: {one: "{count} minute", other: "{count} minutes"}
time.hours: {one: "{count} hour", other: "{count} hours"}
time.days: {one: "{count} day", other: "{count} days"}
time_left.seconds: "{count}s"
time_left.minutes: "{count} min"
time_left.hours: "{count} h"

rating.provisional: "{points}?"
rating.change: "{player} {rating} ({change})"
rating.line: "📈 {changes}"

notice.reminder: "⏰ {player}, it's your move in {game}, with {time_left} left. {/games} brings the board back."
notice.started: "🔔 {player}, your game of {game} has started."
notice.left: You have given up your seat.
notice.relocated: "This game of {game} has moved to a newer message."

seat.taken: "{color} {mark}: {player}"
seat.invited: "{color} {mark}: kept for {player}"
seat.open: "{color} {mark}: open to anyone"

board.person: "{player} ({mark})"
board.cpu: "{player} ({mark}, {level})"
board.versus: "{first} vs {second}"
board.score.cpu: You {wins} · CPU {losses} · Draws {draws}
board.score.people: "{first} {wins} · {second} {losses} · Draws {draws}"
board.reserve: "Reserve: {reserve}"
board.next: "Next: {color} {player} ({mark})"
board.then: "Then: {color} {player} ({mark})"
board.reserve_count: "{next}, {count} in reserve"
board.draw_offer: "{player} offers a draw."
board.discovered: "Found a mark: {cell}. {turn}"
board.turn: "{augmentation} · {player}'s turn ({mark}): {prompt}"
board.thinking: CPU is thinking…
board.clock: "{bar} {time_left}"
board.rematch: "{player} wants to play again. {other}, press Play again to agree."

prompt.cell: pick a cell.
prompt.cells: pick {count} cells.
prompt.column: pick a column.
prompt.zone: pick a zone.
prompt.from: pick a piece to move.
prompt.cell_or_piece: pick a cell, or a piece to move.
prompt.to: move {from} to a green cell.
prompt.incomplete: "{moves}, and one more cell."
prompt.complete: "{moves}?"
prompt.private_view: press My board to play.
prompt.wait: wait for their move.

elimination.time: "{player} ({mark}) ran out of time."
elimination.resignation: "{player} ({mark}) resigned."
elimination.leaving: "{player} ({mark}) left the chat."

ending.line: "🏆 {winner} wins with a line!"
ending.losing_line: "🏆 {winner} wins: {loser} completed a line."
ending.blockade: "🏆 {winner} wins: {loser} has no move."
ending.forfeit: "🏳️ CPU wins: no person is left in the game."
ending.time: "⏰ {winner} wins on time: {loser}'s clock ran out."
ending.resignation: "🏳️ {winner} wins: {loser} resigned."
ending.leaving: "🚪 {winner} wins: {loser} left the chat."
ending.draw: 🤝 It's a draw.
ending.repetition: "🤝 It's a draw: the same position came up three times."
ending.agreed: 🤝 It's a draw by agreement.
ending.too_long: "🤝 It's a draw: the game has reached 1,000 moves."
ending.declined: "{invitee} declined {host}'s challenge."
ending.withdrawn: "{host} withdrew the challenge."
ending.lapsed: "{host}'s challenge lapsed with no answer."
ending.called_off: This game was called off, with no result.
ending.unreachable: "This game ended with no result, because I couldn't keep showing its board. Nobody lost."

extension.outage: "⏳ {player} gets more time: I was offline or had a problem."
extension.connection: "⏳ {player} gets more time: presses may not have reached me."
extension.board: "⏳ {player} gets more time: I couldn't show the board."

alt.board: "Board, row by row: {rows}."
alt.free: free
alt.proposed: proposed
alt.line: "Line from {from} to {to}."
alt.size: "Board of {columns} columns and {rows} rows, with a1 at the top left."
alt.last_move: Latest
alt.proposal: Proposed
alt.vanishing: fading
alt.selected: lifted
alt.target: reachable
alt.terrain.1: for {mark} only
alt.terrain.2: locked
alt.terrain.3: sticky
alt.terrain.4: cloaked

button.join: Join
button.decline: Decline
button.withdraw: Withdraw
button.accept: Accept
button.resign: Resign
button.restart: Restart
button.impulses: Impulses
button.cpu: CPU as {mark}
button.back: Back
button.tips: Pieces
button.draw: Offer draw
button.accept_draw: Agree draw
button.look: My board
button.again: Play again
button.reset: Reset scores
button.confirm: Yes, reset
button.keep: Keep them

note.proposed: "Proposed: {moves}. Press Accept to play it."
note.next: "Now: {prompt}"
note.zoomed: "Now: wait for the new buttons. Your clock waits too."
note.played: "Played: {moves}."
note.discovered: "Your opponent has a mark there: {cell}. Choose again."
note.reserve: "Your reserve: {reserve}"
note.draw_offered: You have offered a draw. The offer stands until your opponent moves.
note.resign: Press Resign again to give up this game. It counts as a loss.
note.rematch_offered: Asked for another game. It starts when everyone has pressed Play again.
note.impulses: >-
  Your impulses: **{first}** and **{second}**. They change no rule: they are private dice,
  seen only by you, which make play harder to predict.
impulse.subtle: Subtle
impulse.basic: Basic
impulse.rare: Rare
impulse.common: Common

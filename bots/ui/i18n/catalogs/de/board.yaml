# Translated by a language model from en/board.yaml, which documents the entries.

mark.1: X
mark.2: O
mark.3: △
color.1: 🔵
color.2: 🔴
color.3: 🟠
turn_order.1: beginnt
turn_order.2: zieht an zweiter Stelle
turn_order.3: zieht an dritter Stelle
size.1: "kleines {mark}"
size.2: "mittleres {mark}"
size.3: "großes {mark}"
cell_label.exclusive.1: x·
cell_label.exclusive.2: o·
move.place: "{to}"
move.from_to: "{from} → {to}"
move.piece: "{piece} → {to}"
list.and: " und "
cell.0: oben links
cell.1: oben Mitte
cell.2: oben rechts
cell.3: Mitte links
cell.4: Mitte
cell.5: Mitte rechts
cell.6: unten links
cell.7: unten Mitte
cell.8: unten rechts

name.fallback: Namenlos
name.guest.1: "**Gast**"
name.guest.2: "**Gast 2**"
name.with_universe: "{name} ({universe})"
board.title: "**{game}** · {rule}"

challenge.named: "{challenger} fordert {invitee} heraus."
challenge.open: "{challenger} sucht jemanden zum Spielen. Alle dürfen mitmachen."
challenge.settings: "{challenger} spielt {mark} und {turn_order}. Zeit pro Zug: {clock}. Frist zum Annehmen: {wait}."
challenge.invitation: "{challenger} lädt zum Spiel per DM ein. Verschicke einen Link oder den Code; er gilt einmal.\n{join_methods}"
challenge.waiting: "{challenger} hat zu einem Spiel eingeladen."
challenge.link: "🔗 {link}"
challenge.code: "🔑 `/join {code}` per DM an mich"
inline.title: "Herausforderung: {game}"
inline.description: "{rule} {clock} pro Zug."

time.seconds: {one: "{count} Sekunde", other: "{count} Sekunden"}
time.minutes: {one: "{count} Minute", other: "{count} Minuten"}
time.hours: {one: "{count} Stunde", other: "{count} Stunden"}
time.days: {one: "{count} Tag", other: "{count} Tage"}
time_left.seconds: "{count} s"
time_left.minutes: "{count} min"
time_left.hours: "{count} h"

rating.provisional: "{points}?"
rating.change: "{player} {rating} ({change})"
rating.line: "📈 {changes}"

notice.reminder: "⏰ {player}, du bist bei {game} am Zug, noch {time_left}. {/games} holt das Brett zurück."
notice.started: "🔔 {player}, deine Partie {game} hat begonnen."
notice.left: Du hast deinen Platz aufgegeben.
notice.relocated: "Diese Partie {game} geht in einer neueren Nachricht weiter."

seat.taken: "{color} {mark}: {player}"
seat.invited: "{color} {mark}: reserviert für {player}"
seat.open: "{color} {mark}: frei"

board.person: "{player} ({mark})"
board.cpu: "{player} ({mark}, {level})"
board.versus: "{first} vs. {second}"
board.score.cpu: "Du {wins} · CPU {losses} · Remis {draws}"
board.score.people: "{first} {wins} · {second} {losses} · Remis {draws}"
board.reserve: "Vorrat: {reserve}"
board.next: "Danach: {color} {player} ({mark})"
board.then: "Dann: {color} {player} ({mark})"
board.reserve_count: "{next}, {count} im Vorrat"
board.draw_offer: "{player} bietet Remis an."
board.discovered: "Zeichen entdeckt: {cell}. {turn}"
board.turn: "{augmentation} · {player} ({mark}) ist dran: {prompt}"
board.thinking: Die CPU denkt nach…
board.clock: "{bar} {time_left}"
board.rematch: "{player} möchte eine Revanche. {other}: zum Zustimmen Revanche drücken."

prompt.cell: wähle ein Feld.
prompt.cells: "wähle {count} Felder."
prompt.column: wähle eine Spalte.
prompt.zone: wähle eine Zone.
prompt.from: wähle einen Stein zum Ziehen.
prompt.cell_or_piece: wähle ein Feld oder einen Stein.
prompt.to: "ziehe den Stein ({from}) auf ein grünes Feld."
prompt.incomplete: "{moves} und noch ein Feld."
prompt.complete: "{moves}?"
prompt.private_view: drücke zum Spielen Mein Brett.
prompt.wait: warte auf den Zug.

elimination.time: "{player} ({mark}) hat die Zeit überschritten."
elimination.resignation: "{player} ({mark}) hat aufgegeben."
elimination.leaving: "{player} ({mark}) hat den Chat verlassen."

ending.line: "🏆 {winner} gewinnt mit einer Reihe!"
ending.losing_line: "🏆 {winner} gewinnt: {loser} hat eine Reihe vollendet."
ending.blockade: "🏆 {winner} gewinnt: {loser} hat keinen Zug."
ending.forfeit: "🏳️ Die CPU gewinnt: Es ist kein Mensch mehr im Spiel."
ending.time: "⏰ {winner} gewinnt: {loser} hat die Zeit überschritten."
ending.resignation: "🏳️ {winner} gewinnt: {loser} hat aufgegeben."
ending.leaving: "🚪 {winner} gewinnt: {loser} hat den Chat verlassen."
ending.draw: 🤝 Remis.
ending.repetition: "🤝 Remis: Dieselbe Stellung kam dreimal vor."
ending.agreed: 🤝 Remis nach Einigung.
ending.too_long: "🤝 Remis: Die Partie hat 1000 Züge erreicht."
ending.declined: "{invitee} hat die Herausforderung von {host} abgelehnt."
ending.withdrawn: "{host} hat die Herausforderung zurückgezogen."
ending.lapsed: "Die Herausforderung von {host} ist ohne Antwort verfallen."
ending.called_off: Diese Partie wurde ohne Ergebnis abgebrochen.
ending.unreachable: "Diese Partie endete ohne Ergebnis, weil ich das Brett nicht mehr zeigen konnte. Niemand hat verloren."

extension.outage: "⏳ {player} bekommt mehr Zeit: Ich war offline oder hatte ein Problem."
extension.connection: "⏳ {player} bekommt mehr Zeit: Eingaben haben mich vielleicht nicht erreicht."
extension.board: "⏳ {player} bekommt mehr Zeit: Ich konnte das Brett nicht zeigen."

alt.board: "Brett, Zeile für Zeile: {rows}."
alt.free: frei
alt.proposed: vorgeschlagen
alt.line: "Reihe: {from} – {to}."
alt.size: "Brett mit {columns} Spalten und {rows} Zeilen, a1 ist oben links."
alt.last_move: Zuletzt
alt.proposal: Vorschlag
alt.vanishing: verblasst
alt.selected: angehoben
alt.target: erreichbar
alt.terrain.1: "nur für {mark}"
alt.terrain.2: gesperrt
alt.terrain.3: klebrig
alt.terrain.4: verhüllt

button.join: Mitspielen
button.decline: Ablehnen
button.withdraw: Zurückziehen
button.accept: Bestätigen
button.resign: Aufgeben
button.restart: Neustart
button.impulses: Impulse
button.cpu: "CPU als {mark}"
button.back: Zurück
button.tips: Steine
button.draw: Remis anbieten
button.accept_draw: Remis annehmen
button.look: Mein Brett
button.again: Revanche
button.reset: Zurücksetzen
button.confirm: Ja, zurücksetzen
button.keep: Behalten

note.proposed: "Vorschlag: {moves}. Drücke Bestätigen, um zu ziehen."
note.next: "Jetzt: {prompt}"
note.zoomed: Warte auf die neuen Tasten. Deine Uhr wartet mit.
note.played: "Gespielt: {moves}."
note.discovered: "Dort steht ein fremdes Zeichen: {cell}. Wähle neu."
note.reserve: "Dein Vorrat: {reserve}"
note.draw_offered: Du hast Remis angeboten. Das gilt, bis die Gegenseite zieht.
note.resign: Drücke noch einmal Aufgeben, um die Partie zu beenden. Das zählt als Niederlage.
note.rematch_offered: Revanche angefragt. Sie beginnt, wenn alle Revanche gedrückt haben.
note.impulses: "Deine Impulse: **{first}** und **{second}**. Sie ändern keine Regel: Es sind Würfel, die nur du siehst und die das Spiel weniger berechenbar machen."
impulse.subtle: Subtil
impulse.basic: Schlicht
impulse.rare: Selten
impulse.common: Häufig

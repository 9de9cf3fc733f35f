# Translated by a language model from en/coach.yaml, which documents the entries.

augmentation.none: Im Spiel
augmentation.alone: Allein
augmentation.alone.hint: Keine Hilfe.
augmentation.reviewing: Beratung
augmentation.reviewing.hint: Sieh zu jedem Zug eine Wertung und den besten mit Begründung.
augmentation.delegated: Delegiert
augmentation.delegated.hint: Bestätige jederzeit, deine Assistenz beendet den Zug.
augmentation.debating: Debatte
augmentation.debating.hint: Sieh die Wertungen und höre Einwände gegen deinen Vorschlag.
icon.model: 🧠
icon.perfect: 💎
icon.hard: 🦉
icon.medium: 🦊
icon.easy: 🐣
adviser: "{icon} {level}"
adviser.team: "Team {icons}"
field.coach: "🎓 Coach: **{value}**"
field.coach.button: 🎓 Coach
field.coach.list: |-
  🎓 **Welche Hilfe möchtest du?**
  **Beratung** bewertet jeden Zug und empfiehlt einen.
  **Delegiert** beendet deinen Zug, wenn du Bestätigen drückst.
  **Debatte** hinterfragt außerdem deinen Vorschlag.
  Andere sehen das, bevor sie mitspielen. Solche Partien sind ungewertet und zählen getrennt.
field.augmentor: "🧭 Assistenz: **{value}**"
field.augmentor.button: 🧭 Assistenz
field.augmentor.list: "🧭 **Wer hilft dir?**\nWähle eine Stufe oder ein Team, das deins um ein Mitglied ergänzt. Im Spiel wechselt das Symbol zum nächsten Mitglied."
assistance.player: "🎓 {player} spielt mit Coach: {augmentation}, {augmentor}."
assistance.unrated: Die Partie wird nicht gewertet.
assistance.consent_request: "{player}, erlaubst du das?"
challenge.full: "Die Herausforderung von {challenger} wurde angenommen."
notice.consent_request: "🔔 {player}, jemand in deiner Partie {game} möchte einen Coach. Antworte auf der Einladung."
prompt.delegated: "{adviser} zieht…"
note.delegated: Deine Assistenz beendet den Zug.
button.allow: Coach erlauben
button.forbid: Ohne Coach
button.advice: 🎓 Rat
button.review: Rückblick
button.more: Mehr ▸
button.threshold: "≥ {chance}%"
button.analysis: Analyse
button.analysis_enabled: "Analyse: Vorschlag"
tooltip.next_adviser: Das nächste Mitglied deines Teams hören
tooltip.threshold: Blendet niedrigere Wertungen aus
tooltip.analysis: Zeigt, wie sehr dein Vorschlag von jedem Feld abhängt

advice: "{adviser} empfiehlt **{moves}** ({score}). {reason}"
advice.waiting: "{adviser} denkt nach… Deine Uhr wartet."
advice.fallback: "Das Modell {reason}, daher rät die CPU."
advice.legend: ★ Sieg, = Remis, ↓ Niederlage.
advice.legend.estimates: Zahlen sind geschätzte Chancen. ★ Sieg, = Remis, ↓ Niederlage.
advice.legend.reply: Die Antwort ist gestreift.
debate.waiting: 🗣 Ich prüfe deinen Vorschlag…
debate.agrees: "🗣 Ich stimme deinem Vorschlag zu ({score})."
debate.objects: "🗣 Einspruch ({score})."
debate.cpu.agrees: "🗣 Die CPU stimmt dir zu ({score})."
debate.cpu.objects: "🗣 Die CPU widerspricht ({score})."
debate.better: "Besser: **{moves}** ({score})."
debate.slower: "🗣 Dein Vorschlag gewinnt auch, aber **{moves}** gewinnt sofort."
debate.reply: "Stärkste Antwort: **{moves}**."
heatmap: "🔥 Schlüsselfelder: {cells}."
heatmap.cell: "{cell} (±{points})"
heatmap.uniform: 🔥 Kein Feld ändert die Wertung stark.
heatmap.waiting: 🔥 Ich analysiere deinen Vorschlag…
heatmap.none_proposed: 🔥 Schlage einen Zug vor, um zu sehen, wovon er abhängt.
score.win: Sieg
score.draw: Remis
score.loss: Niederlage
score.estimate: "etwa {chance}%"

fallback_reason.illegal: nannte keinen gültigen Zug
fallback_reason.timeout: war zu langsam
fallback_reason.cap: hat sein Tageslimit erreicht
fallback_reason.unavailable: ist nicht erreichbar
llm.fallback: "🧠 Das Modell {reason}, daher zog die CPU für {mark}."
llm.comment: "🧠 {comment}"

reason.wins: "Vollendet {line}."
reason.traps: Lässt der Gegenseite keinen Zug.
reason.completes_line: "Vollendet {line} und verliert damit."
reason.uncovers_line: "Deckt {line} für die Gegenseite auf."
reason.draws: Beendet die Partie remis.
reason.may_win: "Vollendet {line}, falls dort nichts verborgen ist."
reason.allows_win: "Lässt die Gegenseite {line} vollenden."
reason.blocks: "Blockiert {line}."
reason.forks: "Droht doppelt: über {line} und {other}."
reason.threatens: "Droht, {line} zu vollenden."
reason.stops_fork: "Stoppt eine Doppeldrohung über {line} und {other}."
reason.avoids_line: "Vermeidet es, {line} zu vollenden."
reason.wins_board: "Gewinnt ein kleines Brett durch {line}."
reason.blocks_board: "Blockiert {line}."
reason.no_safe_move: Lässt der Gegenseite keinen sicheren Zug.
reason.forces_win: "Erzwingt den Sieg in höchstens {turns}."
reason.misses_win: Nur Remis, obwohl ein anderer Zug gewinnt.
reason.loses: "Verliert zwingend in höchstens {turns}."
reason.delays_loss: "Hält am längsten stand, mit bis zu {turns}."
reason.only_defence: Jeder andere Zug verliert.
reason.holds_draw: Hält das Remis.
reason.only_move: Es ist der einzige gültige Zug.
reason.builds: "Stärkt deine Zeichen auf {lines}."
reason.hinders: "Stört fremde Zeichen auf {lines}."
reason.opens_lines: "Liegt auf {lines}."
reason.waits: Wartet ab und droht nichts.
count.turns: {one: "{count} Zug", other: "{count} Zügen"}
count.lines: {one: "{count} offenen Linie", other: "{count} offenen Linien"}
line.row: "die Zeile {from}–{to}"
line.row.1: die obere Zeile
line.row.2: die mittlere Zeile
line.row.3: die untere Zeile
line.column: "die Spalte {from}–{to}"
line.column.1: die linke Spalte
line.column.2: die mittlere Spalte
line.column.3: die rechte Spalte
line.falling: "die Diagonale {from}–{to}"
line.rising: "die Diagonale {from}–{to}"
line.within: "{line} (Brett {board})"

review: "🔍 **Rückblick: {game}**"
review.waiting: Ich gehe die Züge durch. Das dauert ein paar Sekunden.
review.accuracy: "Genauigkeit von {mark}: **{percent}%**"
review.decisive_turn: "Zug {turn} entschied die Partie: {mark} spielte {moves}."
review.no_decisive_turn: Kein einzelner Zug hat die Partie entschieden.
review.missed: "Verpasste Gewinne, nach Zug: {turns}."
review.missed.more: "Verpasste Gewinne, nach Zug: {turns} und {count} mehr."
review.estimates: Das Spiel ist zu groß zum Lösen, daher ist alles geschätzt.
review.better: "💡 Besser: **{moves}** ({score}). {reason}"
review.missed_win: "💡 Gewinn verpasst: **{moves}**. {reason}"
review.is_decisive: ⚖️ Dieser Zug entschied die Partie.
review.chances: "Chancen{estimate}: {chances}"
review.estimated: ", geschätzt"
review.chance: "{mark} {chance}%"
verdict.best: "✓ **Bester Zug** ({after})."
verdict.inaccurate: "? **Ungenau**: {after}; mit dem besten Zug {before}."
verdict.slower: "? **Ungenau**: gewinnt noch, lässt aber einen sofortigen Sieg aus."
verdict.losing: "?? **Verlustzug**: {after}; mit dem besten Zug {before}."
link.review: 🔍 Rückblick
link.refresh: ↻ Aktualisieren
link.decisive_turn: ⚖️ Schlüsselzug

error.not_assisted: "Diese Taste braucht einen passenden Coach. Wähle in {/home} einen für die nächste Partie."
error.turn_delegated: Deine Assistenz macht diesen Zug schon.
error.consent_not_required: Das beantwortet die Person, die gefragt wurde.
error.multiple_augmentations: Nenne nur eine Art von Hilfe.
error.llm_not_configured: Dieser Bot hat kein Sprachmodell. Wähle eine CPU-Stufe.
error.assistance_on_one_device: Rat ist privat, daher gibt es an einem Gerät keinen Coach. Wähle Allein oder spiele gegen jemand anderen.
error.match_unfinished: Rückblick und Replay gibt es erst, wenn die Partie ein Ergebnis hat.
error.review_requires_dm: "Hier kann ich dir nichts privat zeigen. Öffne die Partie per DM mit {/history}."
error.chat_busy: In diesem Chat ist zu viel los, daher lasse ich manche Anfragen aus. Versuch es in einer Minute oder im Privatchat mit mir.
error.too_many_reviews: Ich arbeite noch an deinen anderen Rückblicken. Versuch es, wenn einer fertig ist.
error.review_queue_full: Gerade laufen viele Rückblicke. Versuch es in einer Minute.

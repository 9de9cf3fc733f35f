# Translated by a language model from en/games.yaml, which documents the entries.

game.classic.rule: Drei in einer Reihe gewinnen.
game.classic.rules: >-
  Ihr markiert abwechselnd ein freies Feld, X beginnt. Drei eigene Zeichen in einer Zeile, Spalte oder Diagonale
  gewinnen. Ein volles Brett ohne Reihe ist remis.

game.misere.rule: Drei in einer Reihe verlieren.
game.misere.rules: >-
  Ihr markiert abwechselnd ein freies Feld. Wer eine Zeile, Spalte oder Diagonale mit eigenen Zeichen füllt,
  verliert. Ein volles Brett ohne Reihe ist remis.

game.wild.rule: Setze X oder O; jede volle Reihe gewinnt.
game.wild.rules: >-
  Du setzt in jedem Zug ein X oder ein O. Wer drei gleiche in einer Reihe vollendet, gewinnt, egal wer die
  anderen gesetzt hat. Zum Wechseln drücke X oder O unter dem Brett oder den Zug mit ▶.
game.wild.piece.0: "{piece}: Beide dürfen es setzen; wer die Reihe vollendet, gewinnt."

game.vanishing.rule: Drei in einer Reihe, doch dir bleiben nur drei Zeichen.
game.vanishing.rules: >-
  Markiere ein freies Feld. Beim vierten Zeichen verschwindet dein ältestes, erst dann zählen drei in einer
  Reihe. Was als Nächstes geht, ist blass oder in Klammern. Dreimal dieselbe Stellung ist remis.

game.morris.rule: Setze drei Steine und schiebe sie in eine Reihe.
game.morris.rules: >-
  Ihr setzt je drei Steine; X darf nicht in der Mitte eröffnen. Danach drückst du einen Stein und schiebst ihn
  entlang einer Linie auf ein freies Nachbarfeld. Drei in einer Reihe gewinnen. Ohne Zug verlierst du. Dreimal
  dieselbe Stellung ist remis.
game.morris.piece.0: "{piece}: Stehen alle drei, zieht er entlang einer Linie auf ein freies Nachbarfeld."

game.stacks.rule: Groß deckt Klein; drei oberste in einer Reihe gewinnen.
game.stacks.rules: >-
  Du hast je zwei kleine (₁), mittlere (₂) und große (₃) Steine. Setze einen oder ziehe einen eigenen obersten
  auf ein leeres Feld oder einen kleineren Stein. Drei oberste in einer Reihe gewinnen; lässt dein Zug eine
  fremde Reihe stehen, verlierst du. Dreimal dieselbe Stellung ist remis.
game.stacks.piece.1: "{piece} klein: nur auf ein leeres Feld."
game.stacks.piece.2: "{piece} mittel: deckt auch einen kleinen Stein."
game.stacks.piece.3: "{piece} groß: deckt die anderen, wird nie verdeckt."

game.siege.rule: Setze drei Steine und reihe sie zwischen Sonderfeldern auf.
game.siege.rules: >-
  Setzt je drei Steine, dann zieht einer auf eins der 8 Nachbarfelder. Drei in einer Reihe gewinnen. Ein
  exklusives Feld (Streifen oder x und o) nimmt nur Steine seiner Seite, ein gesperrtes (Gitter, #) keine; ein
  klebriges (Punkte, ∴) hält sie fest. Ohne Zug verlierst du. Dreimal dieselbe Stellung ist remis.
game.siege.piece.0: "{piece}: Stehen alle drei, zieht er auf jedes freie Nachbarfeld, außer von einem klebrigen Feld."

game.phantom.rule: Drei in einer Reihe, doch du siehst nur deine Zeichen.
game.phantom.rules: >-
  Alle Felder sind verhüllt (Nebel, ░). Bestätigst du ein besetztes Feld, wird es dir gezeigt und du wählst bei
  laufender Uhr neu, also warte nicht zu lange. Drei in einer Reihe gewinnen. In Gruppen öffnet Mein Brett deine
  private Ansicht; am Ende sehen alle das Brett.

game.trio.rule: Zu dritt; vier in einer Reihe gewinnen.
game.trio.rules: >-
  X, O und △ ziehen reihum auf 6×6 Feldern, vier in einer Reihe gewinnen. Wer geht oder die Zeit überschreitet,
  verliert; die Zeichen bleiben, die anderen spielen weiter. Wer herausfordert, kann freie Plätze der CPU geben.

game.gomoku.rule: Fünf oder mehr in einer Reihe, auf 15×15.
game.gomoku.rules: >-
  Ihr zieht abwechselnd auf 15×15 Feldern. Fünf oder mehr in einer Reihe gewinnen, waagerecht, senkrecht oder
  diagonal. Wähle eine Zone, dann ein Feld; Zurück führt zu den Zonen.

game.pairs.rule: Zwei Zeichen pro Zug; ab sechs in einer Reihe gewinnst du.
game.pairs.rules: >-
  Auf 12×12 Feldern setzt der erste Zug ein Zeichen, jeder weitere zwei. Sechs oder mehr in einer Reihe
  gewinnen. Wähle eine Zone, dann ein Feld. Das ▶ zeigt, welches der beiden du gerade wählst; drücke das andere,
  um es zu ändern.

game.ultimate.rule: Neun kleine Bretter; gewinne drei in einer Reihe.
game.ultimate.rules: >-
  Dein Feld schickt die Gegenseite auf das kleine Brett an dieser Stelle. Drei in einer Reihe gewinnen ein
  kleines Brett. Ist es gewonnen oder voll, hat freie Wahl, wer dorthin muss. Drei gewonnene Bretter in einer
  Reihe siegen, sonst ist es remis.

game.four.rule: Steine fallen; vier in einer Reihe gewinnen.
game.four.rules: >-
  Wähle eine von sieben Spalten, dein Stein fällt auf das unterste freie Feld. Vier in einer Reihe gewinnen,
  waagerecht, senkrecht oder diagonal. Ein volles Brett ist remis.

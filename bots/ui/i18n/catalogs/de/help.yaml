# Translated by a language model from en/help.yaml, which documents the entries.

rules: |-
  **{game}**
  {rules}

  **Ziehen.** Ein Druck schlägt einen Zug vor, Bestätigen spielt ihn. Ein anderes Feld ändert ihn, dasselbe löscht ihn.

  **Die Uhr.** Pro Zug hast du {clock}, wenn du nichts anderes wählst. Dann wird ein fertiger Vorschlag gespielt; ohne ihn verlierst du.

  **Gehen.** Wer zweimal Aufgeben drückt oder einen Telegram-Chat verlässt, verliert. Neustart gegen die CPU zählt nach deinem ersten Zug als Niederlage. Zwei Menschen können Remis vereinbaren.

  **Impulse.** Du bekommst zwei: Subtil (1 von 3) oder Schlicht und Selten (1 von 5) oder Häufig. Diese geheimen Würfel ändern keine Regel.

help.command_options: |-
  {/play} `opponent` fordert jemanden auf einem Server heraus.
  {/play} `level` startet eine Partie gegen die CPU.
  {/play} `game` wählt das Spiel, `side`, wer beginnt, `clock` die Zeit pro Zug.
  {/play} `coach` holt einen Coach, `augmentor` wählt, wer das ist.
  {/stats} allein zeigt deine.
  {/stats} `player` zeigt eine fremde Bilanz.
help.text_commands: |-
  {/play} `@name` fordert jemanden in einer Gruppe heraus.
  {/play} `hard` startet eine Partie gegen die CPU auf dieser Stufe.
  {/play} `gomoku second 5m` wählt Spiel, Reihenfolge (first, second oder random) und Uhr (15s, 1m, 5m oder 1d).
  {/play} `reviewing by-hard` holt einen Coach: `reviewing`, `delegated`, `debating` oder wieder `alone`.
  {/stats} allein zeigt deine.
  {/stats} `@name` zeigt eine fremde Bilanz.
help.game: "`{id}` {rule}"
help.command.home: '{/home} öffnet ein Menü mit allem.'
help.command.invite: '{/invite} erstellt Link und Code, {/join} nimmt den Code.'
help.command.games: '{/games} zeigt laufende Partien, {/history} frühere.'
help.command.leaderboard: '{/leaderboard} ist die Rangliste.'
help.command.settings: '{/settings} und {/privacy}: Optionen und Daten.'
help.command.rules: '{/rules} erklärt ein Spiel.'
help.command.play: |-
  {/play} allein fordert offen heraus, per DM die CPU.
  {usage}
help: |-
  **Befehle**
  {commands}

  **Spiele**
  {games}

  **CPU-Stufen**
  `easy` zieht zufällig.
  `medium`, der Standard, nutzt Siege und blockt meist.
  `hard` patzt selten.
  `perfect` verliert Tic-Tac-Toe nie. In großen Spielen heißt die Stufe maximal.

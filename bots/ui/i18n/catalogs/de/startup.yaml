# Translated by a language model from en/startup.yaml, which documents the entries.

language: Deutsch

name.anonymous: "**Anonym**"
name.former_player: gelöschtes Konto
name.cpu: CPU

game.classic.name: Tic-Tac-Toe
game.misere.name: Misère
game.wild.name: Wild
game.vanishing.name: Flüchtig
game.morris.name: Mühle
game.stacks.name: Stapel
game.siege.name: Belagerung
game.phantom.name: Phantom
game.trio.name: Trio
game.gomoku.name: Gomoku
game.pairs.name: Paare
game.ultimate.name: Ultimate
game.four.name: Vier

level.easy: leicht
level.medium: mittel
level.hard: schwer
level.perfect: perfekt
level.strongest: maximal
level.model: Sprachmodell

leaderboard.global_keywords: alle global welt

command.home: Ein Spiel wählen, und alles andere
command.games: Laufende Partien zeigen und ein Brett zurückholen
command.history: Frühere Partien durchgehen
command.leaderboard: Die Besten hier oder überall
command.leaderboard.game: Das Spiel, falls nicht dein zuletzt gewähltes
command.settings: Deine Optionen und die dieser Community
command.privacy: Deine Daten ansehen, exportieren oder löschen
command.play: Gegen einen Menschen oder die CPU spielen
command.play.opponent: Wen du herausforderst
command.play.level: Auf dieser Stufe gegen die CPU spielen
command.play.game: Welches Spiel gespielt wird
command.play.side: Ob du zuerst oder danach ziehst
command.play.clock: Wie lange ein Zug dauern darf
command.play.coach: Wie dir die Assistenz hilft, falls anders als zuletzt
command.play.augmentor: Wer dir hilft
command.play.context_menu: Herausfordern
command.invite: Jemanden auf jeder Plattform per Link oder Code einladen
command.join: Eine Einladung annehmen
command.join.code: Der Code, den du bekommen hast
command.stats: Siege, Niederlagen, Remis und Serien zeigen
command.stats.player: Wessen Bilanz, falls nicht deine
command.rules: So wird gespielt
command.rules.game: Das Spiel, das ich erklären soll
command.help: Befehle, Spiele und CPU-Stufen

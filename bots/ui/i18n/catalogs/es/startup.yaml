# Translated by a language model from en/startup.yaml, which documents the entries.

language: Español

name.anonymous: "**Incógnito**"
name.former_player: cuenta borrada
name.cpu: CPU

game.classic.name: Tres en raya
game.misere.name: Al revés
game.wild.name: Comodín
game.vanishing.name: Fugaz
game.morris.name: Molino
game.stacks.name: Pilas
game.siege.name: Asedio
game.phantom.name: Fantasma
game.trio.name: Trío
game.gomoku.name: Gomoku
game.pairs.name: Parejas
game.ultimate.name: Supremo
game.four.name: Cuatro

level.easy: fácil
level.medium: medio
level.hard: difícil
level.perfect: perfecto
level.strongest: máximo
level.model: modelo de IA

leaderboard.global_keywords: todos global mundo

command.home: Elige un juego, y todo lo demás
command.games: Mira tus partidas en curso y recupera un tablero
command.history: Recorre tus partidas anteriores
command.leaderboard: Quién juega mejor aquí, o en todas partes
command.leaderboard.game: El juego, si no es el último que elegiste
command.settings: Tus ajustes, y los de esta comunidad
command.privacy: Mira, exporta o borra lo que se guarda de ti
command.play: Juega contra alguien o contra la CPU
command.play.opponent: A quién retar
command.play.level: Juega contra la CPU en este nivel
command.play.game: A qué juego jugar
command.play.side: Si juegas primero o después
command.play.clock: Cuánto dura cada turno
command.play.coach: Cómo te ayuda un asistente, si no es como la última vez
command.play.augmentor: Quién te ayuda
command.play.context_menu: Retar
command.invite: Invita a quien sea, en cualquier plataforma, con un enlace o un código
command.join: Acepta una invitación
command.join.code: El código que te enviaron
command.stats: Muestra victorias, derrotas, empates y rachas
command.stats.player: De quién son los resultados, si no los tuyos
command.rules: Cómo se juega
command.rules.game: El juego que explicar
command.help: Los comandos, los juegos y los niveles de la CPU

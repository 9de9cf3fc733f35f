# Translated by a language model from en/startup.yaml, which documents the entries.

language: Português

name.anonymous: "**Anônimo**"
name.former_player: conta apagada
name.cpu: CPU

game.classic.name: Jogo da velha
game.misere.name: Às avessas
game.wild.name: Curinga
game.vanishing.name: Sumiço
game.morris.name: Trilha
game.stacks.name: Pilhas
game.siege.name: Cerco
game.phantom.name: Fantasma
game.trio.name: Trio
game.gomoku.name: Gomoku
game.pairs.name: Pares
game.ultimate.name: Supremo
game.four.name: Quatro

level.easy: fácil
level.medium: médio
level.hard: difícil
level.perfect: perfeito
level.strongest: máximo
level.model: modelo de IA

leaderboard.global_keywords: todos global mundo

command.home: Escolha um jogo, e todo o resto
command.games: Veja suas partidas em andamento e traga um tabuleiro de volta
command.history: Reveja suas partidas anteriores
command.leaderboard: Quem joga melhor aqui, ou em todo lugar
command.leaderboard.game: O jogo, se não for o último que você escolheu
command.settings: Seus ajustes, e os desta comunidade
command.privacy: Veja, exporte ou apague o que é guardado sobre você
command.play: Jogue contra alguém ou contra a CPU
command.play.opponent: Quem desafiar
command.play.level: Jogue contra a CPU neste nível
command.play.game: Qual jogo jogar
command.play.side: Se você joga primeiro ou depois
command.play.clock: Quanto dura cada vez
command.play.coach: Como um assistente ajuda, se não for como da última vez
command.play.augmentor: Quem ajuda você
command.play.context_menu: Desafiar
command.invite: Convide qualquer pessoa, em qualquer plataforma, com link ou código
command.join: Aceite um convite
command.join.code: O código que você recebeu
command.stats: Mostra vitórias, derrotas, empates e sequências
command.stats.player: De quem são os resultados, se não os seus
command.rules: Como jogar
command.rules.game: O jogo a explicar
command.help: Os comandos, os jogos e os níveis da CPU

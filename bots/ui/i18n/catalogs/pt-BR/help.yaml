# Translated by a language model from en/help.yaml, which documents the entries.

rules: |-
  **{game}**
  {rules}

  **Jogar.** Um toque propõe uma jogada, e Aceitar confirma. Toque em outra casa para mudar, ou na mesma para limpar.

  **O relógio.** Cada vez dura {clock}, a menos que você escolha outro relógio. No fim, uma proposta completa é jogada; sem ela, você perde.

  **Sair.** Tocar em Desistir duas vezes ou sair de um chat do Telegram é derrota. Reiniciar, contra a CPU, também, se você já jogou. Duas pessoas podem combinar um empate.

  **Impulsos.** Você recebe dois: Sutil (1 em 3) ou Básico, e Raro (1 em 5) ou Comum. São dados secretos e não mudam nenhuma regra.

help.command_options: |-
  {/play} `opponent` desafia alguém num servidor.
  {/play} `level` começa uma partida contra a CPU.
  {/play} `game` escolhe o jogo, `side` se você começa, e `clock` quanto dura a vez.
  {/play} `coach` traz um treinador, e `augmentor` escolhe quem é.
  {/stats} sozinho mostra os seus.
  {/stats} `player` mostra os resultados de outra pessoa.
help.text_commands: |-
  {/play} `@name` desafia alguém num grupo.
  {/play} `hard` começa uma partida contra a CPU nesse nível.
  {/play} `gomoku second 5m` escolhe jogo, ordem (first, second ou random) e relógio (15s, 1m, 5m ou 1d).
  {/play} `reviewing by-hard` traz um treinador: `reviewing`, `delegated`, `debating`, ou `alone` para tirar.
  {/stats} sozinho mostra os seus.
  {/stats} `@name` mostra os resultados de outra pessoa.
help.game: "`{id}` {rule}"
help.command.home: '{/home} abre um menu com tudo isto.'
help.command.invite: '{/invite} cria um link e um código, e {/join} usa o código.'
help.command.games: '{/games} lista as partidas em andamento, e {/history} as passadas.'
help.command.leaderboard: '{/leaderboard} é o ranking.'
help.command.settings: '{/settings} e {/privacy}: ajustes e dados.'
help.command.rules: '{/rules} explica um jogo.'
help.command.play: |-
  {/play} sozinho é um desafio aberto ou, no privado, uma partida contra a CPU.
  {usage}
help: |-
  **Comandos**
  {commands}

  **Jogos**
  {games}

  **Níveis da CPU**
  `easy` joga ao acaso.
  `medium`, o padrão, vence quando pode e costuma bloquear.
  `hard` quase não erra.
  `perfect` nunca perde no jogo da velha. Em jogos grandes, chama-se máximo.

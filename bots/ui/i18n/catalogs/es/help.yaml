# Translated by a language model from en/help.yaml, which documents the entries.

rules: |-
  **{game}**
  {rules}

  **Jugar.** Un toque propone una jugada, y Aceptar la juega. Pulsa otra casilla para cambiarla, o la misma para quitarla.

  **El reloj.** Cada turno dura {clock}, salvo que elijas otro reloj. Al acabar se juega tu propuesta completa; sin ella, pierdes.

  **Irse.** Pierdes si pulsas Rendirse dos veces o sales de un chat de Telegram. Reiniciar, contra la CPU, es derrota si ya has jugado. Dos personas pueden acordar un empate.

  **Impulsos.** Recibes dos: Sutil (1 de 3) o Básico, y Raro (1 de 5) o Común. Son dados privados y no cambian ninguna regla.

help.command_options: |-
  {/play} `opponent` reta a alguien en un servidor.
  {/play} `level` empieza una partida contra la CPU.
  {/play} `game` elige el juego, `side` si empiezas tú, y `clock` cuánto dura un turno.
  {/play} `coach` añade un tutor, y `augmentor` elige quién es.
  {/stats} sin más muestra los tuyos.
  {/stats} `player` muestra los resultados de otra persona.
help.text_commands: |-
  {/play} `@name` reta a alguien en un grupo.
  {/play} `hard` empieza una partida contra la CPU en ese nivel.
  {/play} `gomoku second 5m` elige juego, orden (first, second o random) y reloj (15s, 1m, 5m o 1d).
  {/play} `reviewing by-hard` añade un tutor: `reviewing`, `delegated`, `debating`, o `alone` para quitarlo.
  {/stats} sin más muestra los tuyos.
  {/stats} `@name` muestra los resultados de otra persona.
help.game: "`{id}` {rule}"
help.command.home: '{/home} abre un menú con todo esto.'
help.command.invite: '{/invite} crea un enlace y un código, y {/join} usa el código.'
help.command.games: '{/games} lista tus partidas en curso, y {/history} las pasadas.'
help.command.leaderboard: '{/leaderboard} es el ranking.'
help.command.settings: '{/settings} y {/privacy}: ajustes y datos.'
help.command.rules: '{/rules} explica un juego.'
help.command.play: |-
  {/play} sin más es un reto abierto, o en privado una partida contra la CPU.
  {usage}
help: |-
  **Comandos**
  {commands}

  **Juegos**
  {games}

  **Niveles de la CPU**
  `easy` juega al azar.
  `medium`, el habitual, remata y suele bloquear.
  `hard` casi no falla.
  `perfect` nunca pierde al tres en raya. En juegos grandes se llama máximo.

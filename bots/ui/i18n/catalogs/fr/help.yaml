# Translated by a language model from en/help.yaml, which documents the entries.

rules: |-
  **{game}**
  {rules}

  **Jouer.** Un appui propose un coup, Valider le joue. Touchez une autre case pour le changer, ou la même pour l’effacer.

  **La pendule.** Un tour dure {clock}, sauf autre choix. Ensuite, une proposition complète est jouée ; sans elle, vous perdez.

  **Partir.** Toucher deux fois Abandonner ou quitter un chat Telegram fait perdre. Relancer, contre l’ordi, aussi, dès que vous avez joué. Deux personnes peuvent convenir d’un nul.

  **Élans.** Vous en recevez deux : Subtil (1 sur 3) ou Simple, et Rare (1 sur 5) ou Commun. Ces dés secrets ne changent aucune règle.

help.command_options: |-
  {/play} `opponent` défie quelqu’un sur un serveur.
  {/play} `level` lance une partie contre l’ordi.
  {/play} `game` choisit le jeu, `side` qui commence, `clock` la durée d’un tour.
  {/play} `coach` ajoute un coach, `augmentor` dit lequel.
  {/stats} seul montre les vôtres.
  {/stats} `player` montre les résultats d’autrui.
help.text_commands: |-
  {/play} `@name` défie quelqu’un dans un groupe.
  {/play} `hard` lance une partie contre l’ordi à ce niveau.
  {/play} `gomoku second 5m` choisit le jeu, l’ordre (first, second ou random) et le temps (15s, 1m, 5m ou 1d).
  {/play} `reviewing by-hard` ajoute un coach : `reviewing`, `delegated`, `debating`, ou `alone` pour l’ôter.
  {/stats} seul montre les vôtres.
  {/stats} `@name` montre les résultats d’autrui.
help.game: "`{id}` {rule}"
help.command.home: '{/home} ouvre un menu complet.'
help.command.invite: '{/invite} crée un lien et un code, {/join} prend le code.'
help.command.games: '{/games} liste vos parties en cours, {/history} les anciennes.'
help.command.leaderboard: '{/leaderboard} donne le classement.'
help.command.settings: '{/settings} et {/privacy} : réglages et données.'
help.command.rules: '{/rules} explique un jeu.'
help.command.play: |-
  {/play} seul lance un défi ouvert ou, en MP, une partie contre l’ordi.
  {usage}
help: |-
  **Commandes**
  {commands}

  **Jeux**
  {games}

  **Niveaux de l’ordi**
  `easy` joue au hasard.
  `medium`, par défaut, conclut et bloque souvent.
  `hard` se trompe rarement.
  `perfect` ne perd jamais au morpion. Dans les grands jeux, il s’appelle maximal.

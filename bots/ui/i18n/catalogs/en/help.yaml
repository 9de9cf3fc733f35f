rules:
  other: |-
    **{game}**
    {rules}

    **Moving.** A press proposes a move, and Accept plays it. Press another cell to change it, or the same one to clear it.

    **The clock.** Each turn has {clock}, unless you choose another clock. Then a complete proposal is played; without one, you lose.

    **Leaving.** Pressing Resign twice loses, and so does leaving a Telegram chat. Restart, against the CPU, is a loss once you have moved. Two people can agree a draw.

    **Impulses.** Each player is dealt two: Subtle (1 in 3) or Basic, and Rare (1 in 5) or Common. They are private dice and change no rule.

help.command_options: |-
  {/play} `opponent` challenges someone in a server.
  {/play} `level` starts a game against the CPU.
  {/play} `game` picks the game, `side` whether you start, and `clock` how long a turn lasts.
  {/play} `coach` adds a coach, and `augmentor` says who that is.
  {/stats} by itself shows yours, and can reset it.
  {/stats} `player` shows someone else's record.
help.text_commands: |-
  {/play} `@name` challenges someone in a group.
  {/play} `hard` starts a game against the CPU at that level.
  {/play} `gomoku second 5m` picks a game, a side (first, second or random) and a clock (15s, 1m, 5m or 1d).
  {/play} `reviewing by-hard` adds a coach: `reviewing`, `delegated`, `debating`, or `alone` again.
  {/stats} by itself shows yours, and can reset it.
  {/stats} `@name` shows someone else's record.
help.game: "`{id}` {rule}"
help.command.home: '{/home} opens a menu with all of this.'
help.command.invite: '{/invite} makes a link and a code for a friend anywhere, and {/join} takes the code.'
help.command.games: '{/games} lists your live games, and {/history} your past ones.'
help.command.leaderboard: '{/leaderboard} ranks the players here, or everywhere.'
help.command.settings: '{/settings} and {/privacy} are yours to control.'
help.command.rules: '{/rules} explains a game, the clock and impulses.'
help.command.play: |-
  {/play} by itself is an open challenge in a group, and a CPU game in a DM.
  {usage}
help:
  other: |-
    **Commands**
    {commands}

    **Games**
    {games}

    **CPU levels**
    `easy` moves at random.
    `medium`, the default, takes wins and usually blocks.
    `hard` rarely slips.
    `perfect` never loses at tic-tac-toe. In games too large to solve, it is shown as strongest.

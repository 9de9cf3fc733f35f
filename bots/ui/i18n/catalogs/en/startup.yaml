# The entries that are loaded for all languages at once: command descriptions, and the names that input is matched
# against. Keep this file small, because it is parsed at start-up.
#
# Syntax of every file here: {name} is a placeholder, {/play} is a command, **this** is bold and `this` is code.
# A key that ends in a stored value (a game ID, a level, an action kind, a field name) must keep that spelling.

language: English

name.anonymous: "**Anonymous**"
name.former_player: a former player
name.cpu: CPU

game.classic.name: Tic-tac-toe
game.misere.name: Misère
game.wild.name: Wild
game.vanishing.name: Vanishing
game.morris.name: Morris
game.stacks.name: Stacks
game.siege.name: Siege
game.phantom.name: Phantom
game.trio.name: Trio
game.gomoku.name: Gomoku
game.pairs.name: Pairs
game.ultimate.name: Ultimate
game.four.name: Four

level.easy: easy
level.medium: medium
level.hard: hard
level.perfect: perfect
level.strongest: strongest
level.model: language model

leaderboard.global_keywords: everyone all global world

command.home: Choose a game, and everything else
command.games: List your live games, and bring a board back
command.history: Step through your past games
command.leaderboard: The best players here, or everywhere
command.leaderboard.game: The game, if not the one that you last chose
command.settings: Your settings, and this community's
command.privacy: See, export or delete what is stored about you
command.play: Play a game against a friend or the CPU
command.play.opponent: The person to challenge
command.play.level: Play the CPU at this level
command.play.game: The game to play
command.play.side: Whether you move first or second
command.play.clock: How long each turn lasts
command.play.coach: How an augmentor helps you, if not as last time
command.play.augmentor: Who helps you
command.play.context_menu: Challenge
command.invite: Invite anyone, on any platform, with a link or a code
command.join: Take up an invitation
command.join.code: The code that you were sent
command.stats: Show wins, losses, draws and streaks
command.stats.player: Whose record to show, if not yours
command.rules: How to play
command.rules.game: The game to explain
command.help: The commands, games and CPU levels

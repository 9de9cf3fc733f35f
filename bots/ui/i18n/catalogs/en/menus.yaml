# Themes, replays and cards.
field.theme: "🎨 Theme: **{value}**"
field.theme.button: 🎨 Theme
field.theme.list: "🎨 **How should your pictures look?**\nA board that others share has the theme of whoever started the game."
field.usualtheme: "🎨 Default theme: **{value}**"
field.usualtheme.button: 🎨 Default theme
field.usualtheme.list: 🎨 **Which theme for those who choose none?**
theme.auto: Automatic
theme.auto.hint: The community's, or else Neon.
theme.neon: Neon
theme.neon.hint: Glowing marks on frosted glass.
theme.regal: Regal
theme.regal.hint: Bold colours on black.
theme.hyper: Hyper
theme.hyper.hint: Raised tiles on white.
theme.misty: Misty
theme.misty.hint: Soft depth on pale grey.
button.share: Replay
link.share: 🎞 Replay
replay.shared: {one: "🎞 **Replay: {game}** · {count} turn", other: "🎞 **Replay: {game}** · {count} turns"}
alt.replay: "A replay of the game, move by move. {ending}"
alt.stats: "A card of results: {wins} won, {draws} drawn, {losses} lost."
alt.trend: "A chart of the rating in {game}, from {from} to {to}."
alt.leaderboard: "A chart of the top ratings in {game}: {ratings}."

stats.totals: "**Wins {wins} · Losses {losses} · Draws {draws}**"
stats.owner: "{player}'s record"
stats.people: "People: {wins} won, {losses} lost, {draws} drawn"
stats.cpu: "CPU {level}: {wins} won, {losses} lost, {draws} drawn"
stats.augmented: "With a coach, counted apart: {wins} won, {losses} lost, {draws} drawn"
stats.streak:
  one: "Streak: {count} win · Best streak: {best}"
  other: "Streak: {count} wins · Best streak: {best}"
stats.confirm: "{player}, reset all your scores and streaks to zero? This cannot be undone."
stats.recent_outcomes: "Form, latest last: {outcomes}"
stats.ratings: "**Ratings**{legend}\n{ratings}"
stats.provisional: " (? is provisional)"
stats.rating: "{game} {rating}"
stats.opponents: "**Head to head**\n{opponents}"
stats.opponent: "{opponent}: {wins} won, {losses} lost, {draws} drawn"
stats.anonymous: You are playing as Anonymous, who has no record. This is your own name's.
outcome_icon.won: 🟢
outcome_icon.lost: 🔴
outcome_icon.drew: ⚪️
outcome_icon.hosted: 📱

# The menus. link.* are button labels, and text_prompt.* ask for typed input.
link.back: ↩ Back
link.home: 🏠 Home
link.first: ⏮
link.previous: ◀
link.next: ▶
link.last: ⏭
link.open: 🔒 Open
link.retry: ✏️ Try again
link.play: ▶ Play new game
link.leaderboard: 🏆 Leaderboard
link.player: 📊 Show player
link.history: 📜 History
link.personas: 🎭 Change user
link.games: ♟ My games
link.settings: ⚙️ Settings
link.friend: 👤 Name a friend
link.persona.new: ➕ New persona
link.persona.community: ➕ For here
link.persona.global: ➕ For everywhere
link.persona.delete: 🗑 Delete one
link.cancel: No, keep it
link.delete: Yes, delete
link.reset: Reset scores
link.scores.cancel: Keep them
link.scores.reset: Yes, reset
link.find: 🔍 Look up a player
link.block: 🚫 Block
link.block.someone: 🚫 Block someone
link.game: 🎲 Another game
link.community_scope: 🏘 This community
link.global_scope: 🌍 Everyone
link.all_games: 🔒 All my games
link.blocked: 🚫 Blocked people
link.privacy: 🔒 Privacy
link.community: 🛡 Community
link.remove: "✖ {item}"
link.erase: 🗑 Delete my data
link.erase.confirm: Yes, delete it all
link.export: 📄 Export my data
link.channels: 📍 Where
link.allow_channel: ➕ Allow this one
link.all_channels: Anywhere
link.roles: 👥 Who
link.role: ➕ Allow a role
link.members: Every member
link.admins: Admins only
accessible_label.first: First
accessible_label.previous: Previous
accessible_label.next: Next
accessible_label.last: Last
# A group may see these, so they do not say what the answer is for.
text_prompt.friend: "Type their name or @name"
text_prompt.find: "Type their name or @name"
text_prompt.block: "Type their name or @name"
text_prompt.newuser: Type a name of up to 24 characters
page_number: Page {page} of {page_count}
note.chat_busy: This chat is busy, so the menu will follow in {wait}. Menus are quicker in a DM with me.
private_menu_link: "🔒 This is for your eyes only. Press Open, or send the command in a DM with me."

home: 🏠 **Home**
home.greeting: Hello! I play tic-tac-toe and its cousins, and keep the score when you play your friends. {/help} lists the commands.
home.changed: ⚠️ Your choices had changed. Check them, then press Play new game.
home.player: "👤 Playing as {player}"

# Each field has a summary line, a button label and, unless it is a toggle, the heading of its list of values.
field.current: "Now: {value}"
field.hint: " · {hint}"
field.game: "🎲 Game: **{value}**"
field.game.button: 🎲 Game
field.game.list: 🎲 **Which game?**
field.opponent: "🆚 Opponent: **{value}**"
field.opponent.button: 🆚 Opponent
field.opponent.list: "🆚 **Whom will you play?**\nAn invitation is a link or a code for a friend on any platform."
field.side: "🚦 Side: **{value}**"
field.side.button: 🚦 Side
field.side.list: 🚦 **When do you move?**
field.clock: "⏱ Clock: **{value}** a move"
field.clock.button: ⏱ Clock
field.clock.list: "⏱ **How long for each move?**\nWith a day, I remind you when it's your turn."
field.quick: "⚡ Quick moves: **{value}** · One press plays a move, with no Accept."
field.quick.button: "⚡ Quick moves: {value}"
field.pictures: "🖼 Pictures: **{value}** · Without them, boards are buttons and text."
field.pictures.button: "🖼 Pictures: {value}"
field.listed: "🌍 Global name: **{value}** · Shows your name on the leaderboard of everyone."
field.listed.button: "🌍 Global name: {value}"
field.challengers: "🥊 Who may challenge you: **{value}**"
field.challengers.button: 🥊 Challenges
field.challengers.list: "🥊 **Who may challenge you by name?**\nYou can always join an open challenge."
field.language: "🗣 Language: **{value}**"
field.language.button: 🗣 Language
field.language.list: "🗣 **Which language shall I speak to you?**\nAutomatic follows your app. A shared board follows its community."
field.boardlanguage: "🗣 Language of boards: **{value}**"
field.boardlanguage.button: 🗣 Language
field.boardlanguage.list: "🗣 **Which language for the boards that everyone here sees?**\nAutomatic follows the server's, or else that of whoever starts the game."
field.cooldown: "⏳ Cooldown: **{value}**"
field.cooldown.button: ⏳ Cooldown
field.cooldown.list: "⏳ **How long must a member wait between starting games?**\nJoining a game never waits."
field.usualgame: "🎲 Default game: **{value}**"
field.usualgame.button: 🎲 Default game
field.usualgame.list: 🎲 **Which game for those who choose none?**
field.usualclock: "⏱ Default clock: **{value}** a move"
field.usualclock.button: ⏱ Default clock
field.usualclock.list: ⏱ **How long a move for those who choose no clock?**
opponent.friend: "👤 {name}"
opponent.invitee: 🔗 Invite a friend
opponent.anyone: 👥 Anyone here
opponent.cpu: 🤖 CPU {level}
opponent.device: 📱 One device
side.first: First
side.second: Second
side.random: Random
challengers.everyone: Everyone
challengers.opponents: Past opponents
challengers.nobody: Nobody
value.on: "on"
value.off: "off"
value.none: None
value.automatic: Automatic

personas: "🎭 **Change user**\nBesides {account}, you can keep up to {max} personas, each with its own stats. Anonymous plays without a record."
personas.universes: A new persona is for this server or group, or for everywhere.
personas.elsewhere: Those from other servers and groups can be used there, or in a DM with me.
personas.delete: 🗑 **Which persona do you want to delete?**
personas.confirm: "🗑 Delete {name} ({universe}), with its stats, ratings and history? This cannot be undone."
universe.everywhere: everywhere

history: "📜 **History** · {player}"
history.game: "{number}. {outcome} · {game} {opponents} · {date}"
history.versus: vs {opponents}
history.cpu: CPU {level}
history.device: on one device
# A layout for Go's time.Format, which has only English month names.
history.date: 2 Jan 2006
history.change: "{line} · {rating} ({change})"
history.open: Press a number to step through that game.
history.empty: No finished games yet. Start one from Home.
outcome.won: 🟢 Won
outcome.lost: 🔴 Lost
outcome.drew: ⚪️ Drew
outcome.hosted: 📱 Played
replay.start: {one: "**The start.** {count} turn follows.", other: "**The start.** {count} turns follow."}
replay.unplayed: No move was made.
replay.turn: "**Turn {turn} of {turns}**"
replay.move: "{turn} · {player} ({mark}): {moves}"
replay.live: The others are still playing.

leaderboard.community: "🏆 **{game}** · this community"
leaderboard.global: "🏆 **{game}** · everyone"
leaderboard.line: "{rank} {player} · **{rating}** · {wins}W {losses}L {draws}D"
leaderboard.rank: "{rank}."
leaderboard.you: "**You**"
leaderboard.hidden: (name hidden)
leaderboard.own: With {rating} you are **number {rank}** of {players}.
leaderboard.empty: Nobody has a rating yet. Finish one rated game against a person, and you will both be here.
leaderboard.unranked: You have no rank yet. Finish one rated game against a person to get one.
leaderboard.provisional: A rating with ? is provisional, and ranks below the settled ones.
leaderboard.opt_in: Names are hidden here until their owners turn on Global name in {/settings}.
leaderboard.games: 🏆 **Which game's leaderboard?**

games: ♟ **Your live games**
games.this_chat: ♟ **Your live games in this chat**
games.open: "{number}. {game} · waiting for an opponent"
games.challenge: "{number}. {game} {opponents} · not started"
games.your_turn: "{number}. {game} {opponents} · **your move**"
games.their_turn: "{number}. {game} {opponents} · their move"
games.relocate_hint: Press a number to bring that board to the bottom of the chat.
games.empty: None to show. Start one from Home.

settings: ⚙️ **Settings**
blocked: "🚫 **Blocked people**\nThey can't challenge you or join your games, and I don't tell them that you have blocked them."
blocked.unnamed: Player …{id}
blocked.none: You have blocked nobody.
blocked.some: You have blocked {count}, of at most {max}. Press a name to unblock them.

community: "🛡 **Community settings**\nThese hold for everyone in this server or group."
community.more: " and {count} more"
community.remove: Press one to take it off the list. An empty list allows all.
channels: "📍 **Where may games be played?**\nTo allow a channel or topic, open {/settings} there. You can list up to {max}."
channels.line: "📍 Where: **{value}**"
channels.all: Anywhere
roles: "👥 **Who may play?**\nAdmins always may."
roles.limit: You can allow up to {max} roles.
roles.line: "👥 Who: **{value}**"
roles.all: Every member
roles.admins: Admins only
roles.some: Admins and {roles}
link.recent: "🕘 Recent opponents"
recent.block: "🚫 **Whom do you want to block?**"
recent.challenge: "🆚 **Whom do you want to play again?**"
recent.empty: "You haven't played anyone yet."
blocked.unknown: "⚠️ I don't know anyone called {name}. This block works only if that is their exact username."
personas.mark: "A persona is always shown with 🎭, and I never ping it."
home.anonymous: "⚠️ A chat sees what you type in it, so start your games from this menu. Some apps still show who started one; an invitation from a DM hides that too. Where your name is already shown, you play under it."
note.named_anonymous: "This challenge names you, so you can't stay Anonymous. Press the button again to play under your own name."
error.anonymous_command: "Everyone here sees who sends a command, so you wouldn't be Anonymous. Start the game from {/home}, where your choices are saved."
error.anonymous_in_public: "Everyone here sees this menu, so you wouldn't be Anonymous. Start from a menu that only you see, or in a DM with me."
error.unknown_name: "I don't know anyone called {detail}. Type the name as it is shown, or their `@name`."
error.ambiguous_name: "Several players are called {detail}. Type their `@name`, or pick one from Recent opponents."
error.opponent_unavailable: "That player can't be challenged here. Send {/invite} for a link instead."
error.persona_stats: "Only its owner can see a persona's record."

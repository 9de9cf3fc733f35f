# Strings of the web page, without markup. The errors under web.name are WebSocket close reasons, so they
# have at most 123 bytes.
web.rooms: Rooms
web.dm: DM with the bot
web.dm.short: DM
web.dm.title: Just you and the bot
web.dm.intro: Open the menu of games and opponents, or pick a level to play the CPU.
web.lobby: Shared room
web.lobby.short: Room
web.lobby.title: Everyone on this page
web.lobby.intro: Post a challenge, then join it from another window, or press your name above to switch user.
web.unread: (unread)
web.switch: Switch user
web.switch.named: "{name}: switch user"
web.suggestions: Suggestions
web.message: Message
web.message.hint: Type / for commands
web.send: Send
web.cancel: Cancel
web.start: Start
web.name.title: Who is playing?
web.name.label: Pick a name. Your scores are kept under it.
web.name.hint: The name stays with this browser. To use it in another, press your name and ask for a link.
web.name.blank: a name needs a letter, a digit or an emoji
web.name.long: a name has at most 32 characters
web.name.reserved: that is the bot's name
web.name.taken: that name belongs to another browser. Pick another, or open a sign-in link from there
web.name.too_many: too many new names at once. Try again in a minute
web.name.invalid_link: that link has expired or was already used
web.link.create: Use “{name}” in another browser
web.link.hint: Open this link in the other browser. It works once, for 15 minutes. Whoever opens it becomes you, so don’t share it.
web.link.opened: This link signs you in as “{name}”. Go on only if that is your name.
web.link.admin: The name you pick now becomes the admin of the shared room.
web.link.failed: I couldn’t make a link. Try again.
web.rate_limited: That is too many messages at once. Wait a second, then try again.
web.reply.long: A reply has at most 100 characters.
web.private: "{name} · only you can see this"
web.downloading: "Downloading {name}"
web.reconnecting: The bot is away. Reconnecting…
web.copy: Copy link
web.copy.done: Copied
web.copy.failed: Not copied

error.replay_queue_full: I can't fit a replay in just now. Try again in a minute.
error.too_many_replays: You have just posted several replays. Try again in half a minute.
error.replay_unsupported: I can't post a GIF here. Open the game from {/history} in a DM with me.
error.pictures_disabled: A replay is a picture, and pictures are turned off, by you in {/settings} or for this whole bot.

error.not_menu_owner: This menu is someone else's. Open your own with {/home}.
error.stale_menu: That button is no longer in use. Open a fresh menu with {/home}.
error.private_view_unsupported: I can't show that privately here. Send {/home} in a DM with me.
error.prompt_unsupported: I can't ask you to type here. Send {/home} in a DM with me.
error.invalid_handle: That names nobody. Give one person, as `@name`.
error.duplicate_start: Your game has just been started. Press again in a moment if you want a second one.
error.blank_name: A name needs a letter, a digit or an emoji.
error.name_too_long: That name is too long. A persona's has at most 24 characters.
error.reserved_name: I use that name myself. Pick another.
error.name_taken: You already go by that name there. Pick another.
error.too_many_personas: You have 10 personas, which is the most. Delete one first.
error.no_such_persona: That persona has been deleted. Open a fresh menu with {/home}.
error.persona_in_live_match: That persona has a game going. Finish it first; {/games} lists them.
error.not_in_history: That game isn't in the history of the user that you are now. Send {/history} to see it afresh.
error.self_block: You can't block yourself.
error.block_bot: Bots never challenge anyone, so there is no need to block one.
error.too_many_blocked: You have blocked 50 people, which is the most. Unblock someone, or let nobody challenge you.
error.not_in_community: Those settings are a server's or a group's. Send {/settings} there.
error.not_admin: Only this server's or group's admins can open or change its settings.
error.no_role_selected: Pick one role from the list.
error.list_full: That list has 20 entries, which is the most. Take one off first.
error.confirmation_expired: That question is no longer open, so this press deleted nothing. Send {/privacy} to start again.

error.self_challenge: You can't challenge yourself. Name someone else, or a level to play the CPU.
error.own_challenge: This is your own challenge. Wait for an answer, or press Withdraw.
error.not_invited: This challenge is for someone else. Start your own with {/play}.
error.not_challenger: Only the challenger, or someone who has joined, can withdraw.
error.challenge_over: This challenge is over. Start another with {/play}.
error.already_started: This game has already started. Start another with {/play}.
error.not_started: This game hasn't started yet. Someone has to press Join first.
error.not_player: You aren't playing in this game. Start your own with {/play}.
error.not_your_turn: It's not your turn. Wait for your opponent's move.
error.stale_turn: That button is from an earlier turn. The board is being brought up to date.
error.cell_occupied: That cell is taken. Pick a free one.
error.not_host: Only the challenger can give a seat to the CPU.
error.already_seated: You already have a seat. The game starts when the others are filled.
error.seat_taken: That seat has been filled. Pick another.
error.eliminated: You are out of this game. Start another with {/play}.
error.column_full: That column is full. Pick another.
error.wrong_board: You have been sent to another small board. Pick a cell there.
error.board_closed: That small board is won or full. Pick another.
error.cell_locked: That cell is locked. No piece can go there.
error.cell_exclusive: That cell is exclusive to your opponent. Pick another.
error.cell_sticky: That piece is on a sticky cell, and can't move again. Pick another.
error.forbidden_opening: The game's first piece may not go there. Pick another cell.
error.not_adjacent: That piece can't get there in one step. Pick a green cell.
error.piece_too_small: A piece can cover only a smaller one. Pick another cell or a bigger piece.
error.reserve_empty: You have none of those left. Pick another size, or move a piece on the board.
error.must_place_piece: Pieces move only once all of yours are placed. Pick a free cell.
error.must_move_piece: All your pieces are on the board. Pick one of yours to move.
error.not_own_piece: That piece isn't yours. Pick one of your own.
error.piece_blocked: That piece has nowhere to go. Pick another.
error.step_already_active: That move is already the active one. Pick a cell for it.
error.only_piece: No other piece of yours can go there. Pick another cell to change it.
error.incomplete_proposal: Your turn isn't complete yet. Pick a cell for each move first.
error.draw_offered: You have already offered a draw. It's up to your opponent now.
error.no_piece: There is no move to accept yet. Pick a piece to move first.
error.no_target: There is no move to accept yet. Pick a green cell for that piece first.
error.no_column: There is no move to accept yet. Pick a column first.
error.no_proposal: There is no move to accept yet. Pick a free cell first.
error.game_over: That game is over. Start another with {/play}.
error.rematch_offered: You have already asked to play again. It starts when everyone agrees.
error.not_offered: I don't know that button. Use those on the board, or start a game with {/play}.
error.match_not_found: I can't find that game. Start a new one with {/play}.
error.wrong_message: That button belongs to another message. Use the copy of this game that is still changing.
error.opponent_is_bot: Other bots can't play. Name a level to play the CPU, or a person by picking them or replying to them.
error.bot_stats: Bots have no record. Name a person, or nobody to see your own.
error.anonymous_sender: Someone who writes as a group or a channel can't play or have a record. Use a personal account.
error.challenge_in_dm: Nobody else can see this chat. Challenge them in a group, or send {/invite} for a link.
error.person_and_level: A level is for the CPU. Name either an opponent or a level, not both.
error.multiple_people: Name one person at a time.
error.multiple_levels: Name one level at a time.
error.multiple_games: Name one game at a time.
error.multiple_sides: Name one side at a time.
error.unknown_game: "I don't know the game {detail}. {/help} lists them."
error.unknown_play_argument: "I don't know {detail}. Give a game, a level, a side, a clock or an opponent as `@name`. {/help} lists them."
error.unknown_stats_argument: "I don't know {detail}. Name a player as `@name`, or nobody to see your own record."
error.unknown_player: I haven't seen {detail} play yet.
error.unknown_command: I don't know that command. {/play} starts a game, and {/help} lists the rest.
error.event_expired: I was away when you sent that. Send it again when you are ready.
error.too_many_games: You have as many games going as one person may. Finish or resign one first.
error.too_many_challenges: You have as many challenges open as one person may. Withdraw one, or wait for an answer.
error.rate_limited: That is too many presses and commands at once. Wait a second, then try again.
error.not_stats_owner: These are someone else's scores. See your own with {/stats}.
error.stats_changed: Your scores have changed since that message. Send {/stats} to see them again.
error.multiple_clocks: Name one clock at a time.
error.opponent_erased: Your opponent can no longer be reached. Start another game with {/play}.
error.hidden_info_on_one_device: That game has hidden marks, so it can't be played on one device. Pick another game or opponent.
error.channel_not_allowed: The admins allow games only in {detail}. You can also play in a DM with me.
error.channel_not_allowed_unnamed: The admins allow games only in other channels or topics. You can also play in a DM with me.
error.role_not_allowed: The admins allow games here only for {detail}. You can still play in a DM with me.
error.admins_only: Only admins may play here. You can still play in a DM with me.
error.cooldown: The admins have set a pause between new games. Wait {detail}, or join someone else's game.
error.chat_lookup_failed: I couldn't look up this chat just now. Please try again in a moment.
error.challenge_not_allowed: "That person isn't taking challenges just now. Try an open challenge with {/play}."
error.invitee_blocked: You have blocked that person. Unblock them in {/settings} first.
error.join_blocked: "You have blocked a player here. Unblock them in {/settings} first."
error.clock_too_slow: I'm not a member of this chat, so I can't keep so slow a game up to date here. Pick a faster clock, or play in a DM with me.
error.malformed_code: "That isn't an invitation's code. Send {/join} with the 8 letters and digits that you were given."
error.unknown_code: That invitation has been used, has expired or was mistyped. Ask for another.
error.join_requires_dm: Invitations are played from a DM. Send me that code there.
error.invite_with_opponent: An invitation is for whoever opens it, so it takes no name or level. Use {/play} for those.
error.challenger_quota_exceeded: The challenger has too many games going. Try again when they have finished one.
error.already_relocated: You have moved this board once in your opponent's turn. Try again in your own.
error.rematch_requires_group: This game belongs to a group, so ask for another on its board there.
error.match_in_other_chat: That game is in another chat or topic. Send {/games} there, or in a DM with me.
discord.forced_ephemeral: >-
  Only you can see my answers in this channel, so we can't play here. Ask an admin to add me to the
  server or to allow Use External Apps, or play in a DM.
error.internal: Sorry, something went wrong on my side. Please try again in a moment.

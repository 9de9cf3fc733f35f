augmentation.none: Moving
augmentation.alone: Alone
augmentation.alone.hint: No help.
augmentation.reviewing: Reviewing
augmentation.reviewing.hint: See a score for every move, and the best one with its reason.
augmentation.delegated: Delegated
augmentation.delegated.hint: Accept at any point, and your augmentor finishes the turn.
augmentation.debating: Debating
augmentation.debating.hint: See the scores, and hear your proposal argued with.
icon.model: 🧠
icon.perfect: 💎
icon.hard: 🦉
icon.medium: 🦊
icon.easy: 🐣
adviser: "{icon} {level}"
adviser.team: "{icons} team"
field.coach: "🎓 Coach: **{value}**"
field.coach.button: 🎓 Coach
field.coach.list: |-
  🎓 **How will you be helped?**
  **Reviewing** scores every move and recommends one.
  **Delegated** finishes your turn when you press Accept.
  **Debating** also argues with what you propose.
  Opponents see this before they join. Such games are unrated, and counted apart.
field.augmentor: "🧭 Augmentor: **{value}**"
field.augmentor.button: 🧭 Augmentor
field.augmentor.list: "🧭 **Who helps you?**\nPick one, or a team that adds a member to those you have now. In a game, press the icon to hear the next member."
assistance.player: "🎓 {player} plays with a coach: {augmentation}, by {augmentor}."
assistance.unrated: The game will be unrated.
assistance.consent_request: "{player}, do you allow that?"
challenge.full: "{challenger}'s challenge has been taken up."
notice.consent_request: "🔔 {player}, someone in your game of {game} would like a coach. Answer on the invitation."
prompt.delegated: "{adviser} is moving…"
note.delegated: Your augmentor is finishing the turn.
button.allow: Allow coach
button.forbid: No coach
button.advice: 🎓 Advice
button.review: Review
button.more: More ▸
button.threshold: "≥ {chance}%"
button.analysis: Analysis
button.analysis_enabled: "Analysis: proposal"
tooltip.next_adviser: Hear the next member of your team
tooltip.threshold: Hides the scores below this
tooltip.analysis: Shows how much your proposal depends on each cell

advice: "{adviser} recommends **{moves}** ({score}). {reason}"
advice.waiting: "{adviser} is thinking… Your clock waits."
advice.fallback: "The model {reason}, so this is the CPU's advice."
advice.legend: ★ win, = draw, ↓ loss.
advice.legend.estimates: A number is an estimated chance of a good result. ★ win, = draw, ↓ loss.
advice.legend.reply: The reply is drawn striped.
debate.waiting: 🗣 Weighing your proposal…
debate.agrees: "🗣 I agree with your proposal ({score})."
debate.objects: "🗣 I object to your proposal ({score})."
debate.cpu.agrees: "🗣 The CPU agrees with your proposal ({score})."
debate.cpu.objects: "🗣 The CPU objects to your proposal ({score})."
debate.better: "Better: **{moves}** ({score})."
debate.slower: "🗣 Your proposal wins too, but **{moves}** wins at once."
debate.reply: "The strongest reply is **{moves}**."
heatmap: "🔥 Its score depends most on {cells}."
heatmap.cell: "{cell} (±{points})"
heatmap.uniform: 🔥 No single cell changes its score much.
heatmap.waiting: 🔥 Analysing your proposal…
heatmap.none_proposed: 🔥 Propose a move to see what its score depends on.
score.win: a win
score.draw: a draw
score.loss: a loss
score.estimate: "about {chance}%"

fallback_reason.illegal: gave no legal move
fallback_reason.timeout: took too long
fallback_reason.cap: has had its calls for today
fallback_reason.unavailable: is unavailable
llm.fallback: "🧠 The model {reason}, so the built-in CPU moved for {mark}."
llm.comment: "🧠 {comment}"

# A reason's {line} and {other} are names of lines, and {lines} is how many there are.
reason.wins: "Completes {line}."
reason.traps: Leaves the opponent no move.
reason.completes_line: "Completes {line}, which loses."
reason.uncovers_line: "Uncovers {line} for the opponent."
reason.draws: Ends the game in a draw.
reason.may_win: "Completes {line}, unless a hidden mark is there."
reason.allows_win: "Lets the next player win with {line}."
reason.blocks: "Blocks {line}."
reason.forks: "Makes two threats at once: {line} and {other}."
reason.threatens: "Threatens to complete {line}."
reason.stops_fork: "Stops a double threat on {line} and {other}."
reason.avoids_line: "Avoids completing {line}."
reason.wins_board: "Wins a small board with {line}."
reason.blocks_board: "Blocks {line}."
reason.no_safe_move: Leaves the opponent no safe move.
reason.forces_win: "Forces a win within {turns}."
reason.misses_win: Only draws, where another move wins.
reason.loses: "Loses by force within {turns}."
reason.delays_loss: "Holds out longest, for up to {turns}."
reason.only_defence: Every other move loses.
reason.holds_draw: Holds the draw.
reason.only_move: It is the only legal move.
reason.builds: "Adds to your marks on {lines}."
reason.hinders: "Cuts across the opponent's marks on {lines}."
reason.opens_lines: "Lies on {lines}."
reason.waits: Waits, and makes no threat.
count.turns: {one: "{count} turn", other: "{count} turns"}
count.lines: {one: "{count} open line", other: "{count} open lines"}
line.row: "the row {from}–{to}"
line.row.1: the top row
line.row.2: the middle row
line.row.3: the bottom row
line.column: "the column {from}–{to}"
line.column.1: the left column
line.column.2: the middle column
line.column.3: the right column
line.falling: "the diagonal {from}–{to}"
line.rising: "the diagonal {from}–{to}"
line.within: "{line} of the {board} board"

review: "🔍 **Review: {game}**"
review.waiting: Going through the moves. This takes a few seconds.
review.accuracy: "Accuracy of {mark}: **{percent}%**"
review.decisive_turn: "Turn {turn} decided the game: {mark} played {moves}."
review.no_decisive_turn: No single move decided the game.
review.missed: "Forced wins missed, by turn: {turns}."
review.missed.more: "Forced wins missed, by turn: {turns} and {count} more."
review.estimates: This game is too large to solve, so verdicts, accuracy and chances are estimates.
review.better: "💡 Better: **{moves}** ({score}). {reason}"
review.missed_win: "💡 Missed a forced win: **{moves}**. {reason}"
review.is_decisive: ⚖️ This move decided the game.
review.chances: "Chances{estimate}: {chances}"
review.estimated: ", estimated"
review.chance: "{mark} {chance}%"
verdict.best: "✓ **Best** ({after})."
verdict.inaccurate: "? **Inaccurate**: {after}, where the best move gave {before}."
verdict.slower: "? **Inaccurate**: it still wins, but passes up a win at once."
verdict.losing: "?? **Losing**: {after}, where the best move gave {before}."
link.review: 🔍 Review
link.refresh: ↻ Refresh
link.decisive_turn: ⚖️ Deciding move

error.not_assisted: That control is for a player whose coach has it. Choose one in {/home} for your next game.
error.turn_delegated: Your augmentor is already making this move.
error.consent_not_required: That is for the player who was asked to answer.
error.multiple_augmentations: Name one way to be coached at a time.
error.llm_not_configured: This bot has no language model. Pick a CPU level instead.
error.assistance_on_one_device: Advice is private, so a game on one device has no coach. Choose Alone, or another opponent.
error.match_unfinished: A game can be reviewed or replayed once it has a result.
error.review_requires_dm: I can't show you anything in private here. Open the game from {/history} in a DM with me.
error.chat_busy: This chat is too busy, so I'm skipping some requests. Try again in a minute, or in a DM with me.
error.too_many_reviews: I'm still working on your other reviews. Try again when one is ready.
error.review_queue_full: Many games are being reviewed just now. Try again in a minute.

privacy:
  other: |-
    🔒 **Privacy**

    **I store** your account's id, name and handle; your personas, settings, latest choices and blocks; your games, with their moves, times and the chat that they were in; and your stats and ratings.

    **I don't store** what you write in chats. There are no adverts and no purchases.

    **Others see** your name in your games and your opponents' records, your stats if they look you up, and your rank where you play. The leaderboard of everyone shows your name only if you turn that on in {/settings}.
privacy.confirm:
  other: |-
    🗑 **Delete all your data?**

    Your personas, settings, stats, ratings and history go for good, and you resign any game that you are playing. Your opponents keep their own records, against "a former player".

    This cannot be undone.
privacy.erasing: ⏳ Deleting your data…
privacy.erased: ✅ Your data has been deleted. If you play again, you start afresh.
privacy.failed: ⚠️ I couldn't delete all of your data just now. I'll keep trying until it's done.
privacy.export_failed: ⚠️ I couldn't send your file. Go back and ask again, and if it keeps failing ask whoever runs this bot.
privacy.export_interrupted: ⏳ I'm restarting. If your file isn't here in a minute, go back and ask again.
error.file_unsupported: I can't give you a file privately here. Send {/privacy} in a DM with me.
error.try_later: I can't do that again yet. Try again in a minute.
error.erasure_pending: Your data is still being deleted. You can play again once that's done.

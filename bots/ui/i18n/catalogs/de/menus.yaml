# Translated by a language model from en/menus.yaml, which documents the entries.

field.theme: "🎨 Design: **{value}**"
field.theme.button: 🎨 Design
field.theme.list: "🎨 **Wie sollen deine Bilder aussehen?**\nEin gemeinsames Brett hat das Design der Person, die die Partie gestartet hat."
field.usualtheme: "🎨 Standarddesign: **{value}**"
field.usualtheme.button: 🎨 Standarddesign
field.usualtheme.list: 🎨 **Welches Design, wenn jemand keins wählt?**
theme.auto: Automatisch
theme.auto.hint: Das der Community, sonst Neon.
theme.neon: Neon
theme.neon.hint: Leuchtende Zeichen auf Milchglas.
theme.regal: Royal
theme.regal.hint: Kräftige Farben auf Schwarz.
theme.hyper: Hyper
theme.hyper.hint: Erhabene Kacheln auf Weiß.
theme.misty: Nebel
theme.misty.hint: Sanfte Tiefe auf Hellgrau.
button.share: Replay
link.share: 🎞 Replay
replay.shared: {one: "🎞 **Replay: {game}** · {count} Zug", other: "🎞 **Replay: {game}** · {count} Züge"}
alt.replay: "Ein Replay der Partie, Zug für Zug. {ending}"
alt.stats: "Ergebniskarte. Siege: {wins}, Remis: {draws}, Niederlagen: {losses}."
alt.trend: "Verlauf der Wertung in {game}, von {from} bis {to}."
alt.leaderboard: "Diagramm der besten Wertungen in {game}: {ratings}."

stats.totals: "**Siege {wins} · Niederlagen {losses} · Remis {draws}**"
stats.owner: "Bilanz von {player}"
stats.people: "Menschen: {wins} S, {losses} N, {draws} R"
stats.cpu: "CPU {level}: {wins} S, {losses} N, {draws} R"
stats.augmented: "Mit Coach, getrennt: {wins} S, {losses} N, {draws} R"
stats.streak: {one: "Serie: {count} Sieg · Beste Serie: {best}", other: "Serie: {count} Siege · Beste Serie: {best}"}
stats.confirm: "{player}, alle Ergebnisse und Serien auf null setzen? Das ist endgültig."
stats.recent_outcomes: "Form, neueste zuletzt: {outcomes}"
stats.ratings: "**Wertungen**{legend}\n{ratings}"
stats.provisional: " (? heißt vorläufig)"
stats.rating: "{game} {rating}"
stats.opponents: "**Direkter Vergleich**\n{opponents}"
stats.opponent: "{opponent}: {wins} S, {losses} N, {draws} R"
stats.anonymous: Anonym hat keine Bilanz. Dies ist die deines Hauptprofils.
outcome_icon.won: 🟢
outcome_icon.lost: 🔴
outcome_icon.drew: ⚪️
outcome_icon.hosted: 📱

link.back: ↩ Zurück
link.home: 🏠 Start
link.first: ⏮
link.previous: ◀
link.next: ▶
link.last: ⏭
link.open: 🔒 Öffnen
link.retry: ✏️ Noch einmal
link.play: ▶ Neue Partie
link.leaderboard: 🏆 Rangliste
link.player: 📊 Bilanz
link.history: 📜 Verlauf
link.personas: 🎭 Profile
link.games: ♟ Partien
link.settings: ⚙️ Optionen
link.friend: 👤 Person wählen
link.persona.new: ➕ Neues Profil
link.persona.community: ➕ Für hier
link.persona.global: ➕ Für überall
link.persona.delete: 🗑 Löschen
link.cancel: Nein, behalten
link.delete: Ja, löschen
link.reset: Zurücksetzen
link.scores.cancel: Behalten
link.scores.reset: Ja, zurücksetzen
link.find: 🔍 Person suchen
link.block: 🚫 Blockieren
link.block.someone: 🚫 Person blockieren
link.game: 🎲 Anderes Spiel
link.community_scope: 🏘 Diese Community
link.global_scope: 🌍 Alle
link.all_games: 🔒 Alle Partien
link.blocked: 🚫 Blockierte
link.privacy: 🔒 Datenschutz
link.community: 🛡 Community
link.remove: "✖ {item}"
link.erase: 🗑 Daten löschen
link.erase.confirm: Ja, alles löschen
link.export: 📄 Daten exportieren
link.channels: 📍 Wo
link.allow_channel: ➕ Hier erlauben
link.all_channels: Überall
link.roles: 👥 Wer
link.role: ➕ Rolle erlauben
link.members: Alle Mitglieder
link.admins: Nur Admins
accessible_label.first: Zum Anfang
accessible_label.previous: Zurück
accessible_label.next: Weiter
accessible_label.last: Zum Ende
text_prompt.friend: "Gib den Namen oder @Namen ein"
text_prompt.find: "Gib den Namen oder @Namen ein"
text_prompt.block: "Gib den Namen oder @Namen ein"
text_prompt.newuser: Gib einen Namen mit bis zu 24 Zeichen ein
page_number: "Seite {page} von {page_count}"
note.chat_busy: "In diesem Chat ist viel los, das Menü folgt in {wait}. Per DM geht es schneller."
private_menu_link: 🔒 Das ist nur für dich. Drücke Öffnen oder schick mir den Befehl per DM.

home: 🏠 **Start**
home.greeting: "Hallo! Ich spiele Tic-Tac-Toe und seine Verwandten und zähle mit, wenn du gegen andere spielst. {/help} zeigt die Befehle."
home.changed: ⚠️ Deine Auswahl hatte sich geändert. Prüfe sie und drücke Neue Partie.
home.player: "👤 Du spielst als {player}"

field.current: "Aktuell: {value}"
field.hint: " · {hint}"
field.game: "🎲 Spiel: **{value}**"
field.game.button: 🎲 Spiel
field.game.list: 🎲 **Welches Spiel?**
field.opponent: "🆚 Gegen: **{value}**"
field.opponent.button: 🆚 Gegen
field.opponent.list: "🆚 **Gegen wen spielst du?**\nEine Einladung ist ein Link oder Code für jemanden auf jeder Plattform."
field.side: "🚦 Reihenfolge: **{value}**"
field.side.button: 🚦 Reihenfolge
field.side.list: 🚦 **Wann ziehst du?**
field.clock: "⏱ Uhr: **{value}** pro Zug"
field.clock.button: ⏱ Uhr
field.clock.list: "⏱ **Wie viel Zeit pro Zug?**\nBei einem Tag erinnere ich dich, wenn du dran bist."
field.quick: "⚡ Schnellzug: **{value}** · Ein Druck zieht, ohne Bestätigen."
field.quick.button: "⚡ Schnellzug: {value}"
field.pictures: "🖼 Bilder: **{value}** · Ohne sie bestehen Bretter aus Tasten und Text."
field.pictures.button: "🖼 Bilder: {value}"
field.listed: "🌍 Name global: **{value}** · Zeigt deinen Namen in der Rangliste aller."
field.listed.button: "🌍 Name global: {value}"
field.challengers: "🥊 Wer dich herausfordern darf: **{value}**"
field.challengers.button: 🥊 Herausforderungen
field.challengers.list: "🥊 **Wer darf dich namentlich herausfordern?**\nBei offenen Herausforderungen kannst du immer mitspielen."
field.language: "🗣 Sprache: **{value}**"
field.language.button: 🗣 Sprache
field.language.list: "🗣 **In welcher Sprache soll ich mit dir reden?**\nAutomatisch folgt deiner App. Ein gemeinsames Brett folgt seiner Community."
field.boardlanguage: "🗣 Sprache der Bretter: **{value}**"
field.boardlanguage.button: 🗣 Sprache
field.boardlanguage.list: "🗣 **Welche Sprache für die Bretter, die hier alle sehen?**\nAutomatisch folgt dem Server, sonst der Person, die die Partie startet."
field.cooldown: "⏳ Pause: **{value}**"
field.cooldown.button: ⏳ Pause
field.cooldown.list: "⏳ **Wie lange muss ein Mitglied bis zur nächsten eigenen Partie warten?**\nMitspielen geht immer sofort."
field.usualgame: "🎲 Standardspiel: **{value}**"
field.usualgame.button: 🎲 Standardspiel
field.usualgame.list: 🎲 **Welches Spiel, wenn jemand keins wählt?**
field.usualclock: "⏱ Standarduhr: **{value}** pro Zug"
field.usualclock.button: ⏱ Standarduhr
field.usualclock.list: ⏱ **Wie viel Zeit pro Zug, wenn jemand keine Uhr wählt?**
opponent.friend: "👤 {name}"
opponent.invitee: 🔗 Einladen
opponent.anyone: 👥 Alle hier
opponent.cpu: "🤖 CPU {level}"
opponent.device: 📱 Ein Gerät
side.first: Zuerst
side.second: Danach
side.random: Zufall
challengers.everyone: Alle
challengers.opponents: Frühere Gegner
challengers.nobody: Niemand
value.on: an
value.off: aus
value.none: Keine
value.automatic: Automatisch

personas: "🎭 **Profile**\nNeben {account} kannst du bis zu {max} Profile mit eigener Bilanz führen. Anonym spielt ohne Bilanz."
personas.universes: Ein neues Profil gilt für diesen Server oder diese Gruppe oder überall.
personas.elsewhere: Profile anderer Server und Gruppen gehen dort oder per DM.
personas.delete: 🗑 **Welches Profil möchtest du löschen?**
personas.confirm: "🗑 {name} ({universe}) samt Bilanz, Wertungen und Verlauf löschen? Das ist endgültig."
universe.everywhere: überall

history: "📜 **Verlauf** · {player}"
history.game: "{number}. {outcome} · {game} {opponents} · {date}"
history.versus: "vs {opponents}"
history.cpu: "CPU {level}"
history.device: an einem Gerät
history.date: "02.01.06"
history.change: "{line} · {rating} ({change})"
history.open: Eine Zahl öffnet die Partie.
history.empty: Noch keine beendeten Partien. Beginne eine unter Start.
outcome.won: 🟢 Sieg
outcome.lost: 🔴 Verloren
outcome.drew: ⚪️ Remis
outcome.hosted: 📱 Gespielt
replay.start: {one: "**Der Anfang.** Es folgt {count} Zug.", other: "**Der Anfang.** Es folgen {count} Züge."}
replay.unplayed: Es wurde kein Zug gemacht.
replay.turn: "**Zug {turn} von {turns}**"
replay.move: "{turn} · {player} ({mark}): {moves}"
replay.live: Die anderen spielen noch.

leaderboard.community: "🏆 **{game}** · diese Community"
leaderboard.global: "🏆 **{game}** · alle"
leaderboard.line: "{rank} {player} · **{rating}** · {wins}S {losses}N {draws}R"
leaderboard.rank: "{rank}."
leaderboard.you: "**Du**"
leaderboard.hidden: (Name verborgen)
leaderboard.own: "Mit {rating} bist du auf **Platz {rank}** von {players}."
leaderboard.empty: Noch hat niemand eine Wertung. Beende eine gewertete Partie gegen einen Menschen, dann steht ihr beide hier.
leaderboard.unranked: Du hast noch keinen Platz. Beende dafür eine gewertete Partie gegen einen Menschen.
leaderboard.provisional: Eine Wertung mit ? ist vorläufig und steht hinter den festen.
leaderboard.opt_in: "Namen erscheinen hier erst mit Name global in {/settings}."
leaderboard.games: 🏆 **Die Rangliste welches Spiels?**

games: ♟ **Deine laufenden Partien**
games.this_chat: ♟ **Deine Partien in diesem Chat**
games.open: "{number}. {game} · noch offen"
games.challenge: "{number}. {game} {opponents} · nicht begonnen"
games.your_turn: "{number}. {game} {opponents} · **du bist dran**"
games.their_turn: "{number}. {game} {opponents} · du wartest"
games.relocate_hint: Drücke eine Zahl, um das Brett ans Ende des Chats zu holen.
games.empty: Keine da. Beginne eine unter Start.

settings: ⚙️ **Optionen**
blocked: "🚫 **Blockierte Personen**\nSie können dich nicht herausfordern oder bei dir mitspielen, und ich verrate ihnen nicht, warum."
blocked.unnamed: "Konto …{id}"
blocked.none: Du hast niemanden blockiert.
blocked.some: "Blockiert: {count} von höchstens {max}. Drücke einen Namen, um ihn freizugeben."

community: "🛡 **Community-Optionen**\nSie gelten für alle auf diesem Server oder in dieser Gruppe."
community.more: " und {count} mehr"
community.remove: Drücke einen Eintrag, um ihn zu entfernen. Eine leere Liste erlaubt alles.
channels: "📍 **Wo darf gespielt werden?**\nUm einen Kanal oder ein Thema zu erlauben, öffne dort {/settings}. Bis zu {max} sind möglich."
channels.line: "📍 Wo: **{value}**"
channels.all: Überall
roles: "👥 **Wer darf spielen?**\nAdmins dürfen immer."
roles.limit: "Du kannst bis zu {max} Rollen erlauben."
roles.line: "👥 Wer: **{value}**"
roles.all: Alle Mitglieder
roles.admins: Nur Admins
roles.some: "Admins und {roles}"
link.recent: "🕘 Letzte Gegner"
recent.block: "🚫 **Wen möchtest du blockieren?**"
recent.challenge: "🆚 **Gegen wen möchtest du noch einmal spielen?**"
recent.empty: "Du hast noch gegen niemanden gespielt."
blocked.unknown: "⚠️ Ich kenne niemanden namens {name}. Die Blockierung wirkt nur, wenn das genau der Nutzername ist."
personas.mark: "Ein Profil erscheint immer mit 🎭, und ich pinge es nie an."
home.anonymous: "⚠️ Ein Chat sieht, was du dort tippst, also starte Partien in diesem Menü. Manche Apps zeigen trotzdem, wer sie gestartet hat; eine Einladung aus einer DM verbirgt auch das. Wo dein Name schon steht, spielst du unter ihm."
note.named_anonymous: "Diese Herausforderung nennt dich, du bleibst also nicht anonym. Drück noch einmal, um unter deinem Namen zu spielen."
error.anonymous_command: "Hier sehen alle, wer einen Befehl sendet, du wärst also nicht anonym. Starte die Partie über {/home}, deine Auswahl ist gespeichert."
error.anonymous_in_public: "Dieses Menü sehen hier alle, du wärst also nicht anonym. Starte in einem Menü, das nur du siehst, oder in einer DM mit mir."
error.unknown_name: "Ich kenne niemanden namens {detail}. Gib den Namen so ein, wie er angezeigt wird, oder als `@name`."
error.ambiguous_name: "Mehrere heißen {detail}. Gib `@name` ein, oder wähle unter Letzte Gegner."
error.opponent_unavailable: "Diese Person kann hier nicht herausgefordert werden. Hol dir mit {/invite} einen Link."
error.persona_stats: "Die Bilanz eines Profils sieht nur, wem es gehört."

# Translated by a language model from en/web.yaml, which documents the entries.

web.rooms: Räume
web.dm: DM mit dem Bot
web.dm.short: DM
web.dm.title: Nur du und der Bot
web.dm.intro: Öffne das Menü der Spiele, oder wähle eine Stufe und spiele gegen die CPU.
web.lobby: Gemeinsamer Raum
web.lobby.short: Raum
web.lobby.title: Alle auf dieser Seite
web.lobby.intro: Starte eine Herausforderung und nimm sie in einem anderen Fenster an, oder wechsle oben über deinen Namen das Konto.
web.unread: (ungelesen)
web.switch: Konto wechseln
web.switch.named: "{name}: Konto wechseln"
web.suggestions: Vorschläge
web.message: Nachricht
web.message.hint: Tippe / für Befehle
web.send: Senden
web.cancel: Abbrechen
web.start: Los
web.name.title: Wer spielt?
web.name.label: Wähle einen Namen. Deine Ergebnisse werden darunter gespeichert.
web.name.hint: Der Name bleibt bei diesem Browser. Um ihn woanders zu nutzen, tippe auf deinen Namen und hol dir einen Link.
web.name.blank: ein Name braucht einen Buchstaben, eine Ziffer oder ein Emoji
web.name.long: ein Name hat höchstens 32 Zeichen
web.name.reserved: so heißt der Bot
web.name.taken: dieser Name gehört einem anderen Browser. Wähle einen anderen oder öffne einen Link von dort
web.name.too_many: zu viele neue Namen auf einmal. Versuch es in einer Minute erneut
web.name.invalid_link: dieser Link ist abgelaufen oder wurde schon benutzt
web.link.create: „{name}“ in einem anderen Browser nutzen
web.link.hint: Öffne diesen Link im anderen Browser. Er gilt einmal, 15 Minuten lang. Wer ihn öffnet, spielt als du, also gib ihn nicht weiter.
web.link.opened: Dieser Link meldet dich als „{name}“ an. Mach nur weiter, wenn das dein Name ist.
web.link.admin: Der Name, den du jetzt wählst, wird Admin des gemeinsamen Raums.
web.link.failed: Ich konnte keinen Link erstellen. Versuch es erneut.
web.rate_limited: Das waren zu viele Nachrichten auf einmal. Warte eine Sekunde und versuch es erneut.
web.reply.long: Eine Antwort hat höchstens 100 Zeichen.
web.private: "{name} · nur du siehst das"
web.downloading: "{name} wird heruntergeladen"
web.reconnecting: Der Bot ist weg. Verbinde neu…
web.copy: Link kopieren
web.copy.done: Kopiert
web.copy.failed: Nicht kopiert

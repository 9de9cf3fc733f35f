# Translated by a language model from en/privacy.yaml, which documents the entries.

privacy: |-
  🔒 **Datenschutz**

  **Ich speichere** ID, Namen und Nutzernamen deines Kontos; deine Profile, Optionen, letzte Auswahl und Blockierungen; deine Partien mit Zügen, Zeiten und ihrem Chat; deine Bilanz und Wertungen.

  **Ich speichere nicht**, was du in Chats schreibst. Es gibt keine Werbung und keine Käufe.

  **Andere sehen** deinen Namen in deinen Partien und in der Bilanz derer, gegen die du spielst, deine Bilanz, wenn sie dich suchen, und deinen Platz dort, wo du spielst. Die Rangliste aller zeigt deinen Namen nur, wenn du das in {/settings} einschaltest.

privacy.confirm: |-
  🗑 **Alle deine Daten löschen?**

  Deine Profile, Optionen, Bilanz, Wertungen und dein Verlauf verschwinden für immer, und du gibst laufende Partien auf. Andere behalten ihre Bilanz, gegen „gelöschtes Konto“.

  Das ist endgültig.

privacy.erasing: ⏳ Deine Daten werden gelöscht…
privacy.erased: ✅ Deine Daten sind gelöscht. Spielst du wieder, fängst du neu an.
privacy.failed: ⚠️ Ich konnte gerade nicht alle deine Daten löschen. Ich versuche es weiter, bis es klappt.
privacy.export_failed: ⚠️ Ich konnte deine Datei nicht senden. Geh zurück und versuch es erneut, und frag sonst, wer diesen Bot betreibt.
privacy.export_interrupted: ⏳ Ich starte neu. Ist deine Datei in einer Minute nicht da, geh zurück und versuch es erneut.
error.file_unsupported: "Hier kann ich dir keine Datei privat geben. Schick mir {/privacy} per DM."
error.try_later: Das geht noch nicht wieder. Versuch es in einer Minute erneut.
error.erasure_pending: Deine Daten werden noch gelöscht. Danach kannst du wieder spielen.

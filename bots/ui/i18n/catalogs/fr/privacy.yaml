# Translated by a language model from en/privacy.yaml, which documents the entries.

privacy: |-
  🔒 **Vie privée**

  **Je conserve** l’identifiant, le nom et le pseudo de votre compte ; vos profils, réglages, derniers choix et blocages ; vos parties, avec leurs coups, leurs heures et leur chat ; vos résultats et vos cotes.

  **Je ne conserve pas** ce que vous écrivez dans les chats. Il n’y a ni publicité ni achat.

  **Les autres voient** votre nom dans vos parties et dans les résultats de vos adversaires, vos résultats s’ils vous cherchent, et votre rang là où vous jouez. Le classement général n’affiche votre nom que si vous l’activez dans {/settings}.

privacy.confirm: |-
  🗑 **Supprimer toutes vos données ?**

  Vos profils, réglages, résultats, cotes et historique disparaissent pour de bon, et vous abandonnez vos parties en cours. Vos adversaires gardent leurs résultats, contre « compte supprimé ».

  C’est irréversible.

privacy.erasing: ⏳ Suppression de vos données…
privacy.erased: ✅ Vos données ont été supprimées. Si vous rejouez, vous repartez de zéro.
privacy.failed: ⚠️ Je n’ai pas pu supprimer toutes vos données. Je réessaierai jusqu’à y parvenir.
privacy.export_failed: ⚠️ Je n’ai pas pu envoyer votre fichier. Revenez en arrière et redemandez-le. Si cela persiste, contactez la personne qui gère ce bot.
privacy.export_interrupted: ⏳ Je redémarre. Si votre fichier n’est pas là dans une minute, revenez en arrière et redemandez-le.
error.file_unsupported: "Je ne peux pas vous remettre un fichier en privé ici. Envoyez-moi {/privacy} en MP."
error.try_later: Je ne peux pas encore recommencer. Réessayez dans une minute.
error.erasure_pending: La suppression de vos données est en cours. Vous pourrez rejouer ensuite.

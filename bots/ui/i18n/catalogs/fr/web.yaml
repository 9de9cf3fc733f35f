# Translated by a language model from en/web.yaml, which documents the entries.

web.rooms: Salons
web.dm: MP avec le bot
web.dm.short: MP
web.dm.title: Juste vous et le bot
web.dm.intro: Ouvrez le menu des jeux et des adversaires, ou choisissez un niveau pour jouer contre l’ordi.
web.lobby: Salon commun
web.lobby.short: Salon
web.lobby.title: Tout le monde sur cette page
web.lobby.intro: Lancez un défi, puis rejoignez-le depuis une autre fenêtre, ou touchez votre nom pour changer de compte.
web.unread: (non lu)
web.switch: Changer de compte
web.switch.named: "{name} : changer de compte"
web.suggestions: Suggestions
web.message: Message
web.message.hint: Commandes avec /
web.send: Envoyer
web.cancel: Annuler
web.start: Commencer
web.name.title: Qui joue ?
web.name.label: Choisissez un nom. Vos scores y seront associés.
web.name.hint: Le nom reste lié à ce navigateur. Pour l’utiliser ailleurs, appuyez sur votre nom et demandez un lien.
web.name.blank: un nom demande une lettre, un chiffre ou un emoji
web.name.long: un nom admet 32 caractères au plus
web.name.reserved: c’est le nom du bot
web.name.taken: ce nom appartient à un autre navigateur. Prenez-en un autre, ou ouvrez un lien créé là-bas
web.name.too_many: trop de nouveaux noms à la fois. Réessayez dans une minute
web.name.invalid_link: ce lien a expiré ou a déjà servi
web.link.create: Utiliser « {name} » dans un autre navigateur
web.link.hint: Ouvrez ce lien dans l’autre navigateur. Il sert une fois, pendant 15 minutes. Qui l’ouvre prend votre identité, ne le partagez donc pas.
web.link.opened: Ce lien vous connecte sous le nom « {name} ». Ne continuez que si c’est le vôtre.
web.link.admin: Le nom que vous choisissez maintenant administrera le salon commun.
web.link.failed: Je n’ai pas pu créer de lien. Réessayez.
web.rate_limited: Trop de messages à la fois. Attendez une seconde, puis réessayez.
web.reply.long: Une réponse admet 100 caractères au plus.
web.private: "{name} · visible par vous uniquement"
web.downloading: "Téléchargement de {name}"
web.reconnecting: Le bot est absent. Reconnexion…
web.copy: Copier le lien
web.copy.done: Copié
web.copy.failed: Non copié

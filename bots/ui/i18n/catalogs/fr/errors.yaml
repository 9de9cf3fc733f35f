# Translated by a language model from en/errors.yaml, which documents the entries.

error.replay_queue_full: Je ne peux pas faire de replay pour l’instant. Réessayez dans une minute.
error.too_many_replays: Vous venez de publier plusieurs replays. Réessayez dans trente secondes.
error.replay_unsupported: "Je ne peux pas publier de GIF ici. Ouvrez la partie avec {/history} en MP."
error.pictures_disabled: "Un replay est une image, et les images sont désactivées, dans vos {/settings} ou pour tout le bot."

error.not_menu_owner: "Ce menu est à quelqu’un d’autre. Ouvrez le vôtre avec {/home}."
error.stale_menu: "Ce bouton ne sert plus. Ouvrez un nouveau menu avec {/home}."
error.private_view_unsupported: "Je ne peux pas montrer cela en privé ici. Envoyez-moi {/home} en MP."
error.prompt_unsupported: "Je ne peux pas vous faire écrire ici. Envoyez-moi {/home} en MP."
error.invalid_handle: Cela ne désigne personne. Indiquez une personne, comme `@name`.
error.duplicate_start: Votre partie vient d’être lancée. Réappuyez dans un instant pour en avoir une autre.
error.blank_name: Un nom demande une lettre, un chiffre ou un emoji.
error.name_too_long: Ce nom est trop long. Un profil admet 24 caractères au plus.
error.reserved_name: J’utilise déjà ce nom. Choisissez-en un autre.
error.name_taken: Vous y portez déjà ce nom. Choisissez-en un autre.
error.too_many_personas: Vous avez 10 profils, le maximum. Supprimez-en un d’abord.
error.no_such_persona: "Ce profil a été supprimé. Ouvrez un nouveau menu avec {/home}."
error.persona_in_live_match: "Ce profil a une partie en cours. Finissez-la d’abord ; {/games} les liste."
error.not_in_history: "Cette partie n’est pas dans l’historique de votre profil actuel. Envoyez {/history} pour le revoir."
error.self_block: Vous ne pouvez pas vous bloquer.
error.block_bot: "Les bots ne défient personne : inutile de les bloquer."
error.too_many_blocked: Vous avez bloqué 50 personnes, le maximum. Débloquez quelqu’un, ou refusez tous les défis.
error.not_in_community: "Ces réglages sont ceux d’un serveur ou d’un groupe. Envoyez-y {/settings}."
error.not_admin: Seuls les admins de ce serveur ou groupe peuvent ouvrir ou modifier ses réglages.
error.no_role_selected: Choisissez un rôle dans la liste.
error.list_full: Cette liste a 20 éléments, le maximum. Retirez-en un d’abord.
error.confirmation_expired: "Cette question est close : rien n’a été supprimé. Envoyez {/privacy} pour recommencer."

error.self_challenge: Vous ne pouvez pas vous défier. Indiquez quelqu’un d’autre, ou un niveau pour jouer contre l’ordi.
error.own_challenge: C’est votre propre défi. Attendez une réponse, ou touchez Retirer.
error.not_invited: "Ce défi est pour quelqu’un d’autre. Lancez le vôtre avec {/play}."
error.not_challenger: Il faut avoir lancé ou rejoint le défi pour se retirer.
error.challenge_over: "Ce défi est terminé. Lancez-en un autre avec {/play}."
error.already_started: "Cette partie a déjà commencé. Lancez-en une autre avec {/play}."
error.not_started: Cette partie n’a pas commencé. Quelqu’un doit d’abord toucher Rejoindre.
error.not_player: "Vous ne jouez pas dans cette partie. Lancez la vôtre avec {/play}."
error.not_your_turn: Ce n’est pas votre tour. Attendez le coup adverse.
error.stale_turn: Ce bouton date d’un tour précédent. Le plateau se met à jour.
error.cell_occupied: Cette case est prise. Choisissez-en une libre.
error.not_host: Seule la personne qui défie peut donner une place à l’ordi.
error.already_seated: Vous avez déjà une place. La partie commence quand les autres sont prises.
error.seat_taken: Cette place est prise. Choisissez-en une autre.
error.eliminated: "Vous n’êtes plus dans cette partie. Lancez-en une autre avec {/play}."
error.column_full: Cette colonne est pleine. Choisissez-en une autre.
error.wrong_board: Vous devez jouer sur un autre petit plateau. Choisissez-y une case.
error.board_closed: Ce petit plateau est gagné ou plein. Choisissez-en un autre.
error.cell_locked: Cette case est fermée. Aucun pion ne peut y aller.
error.cell_exclusive: Cette case est réservée à votre adversaire. Choisissez-en une autre.
error.cell_sticky: Ce pion est sur une case collante et ne bouge plus. Choisissez-en un autre.
error.forbidden_opening: Le premier pion de la partie ne peut pas aller là. Choisissez une autre case.
error.not_adjacent: Ce pion n’y arrive pas en un pas. Choisissez une case verte.
error.piece_too_small: Un pion ne couvre qu’un plus petit. Choisissez une autre case ou un pion plus grand.
error.reserve_empty: Vous n’en avez plus. Choisissez une autre taille, ou déplacez un pion du plateau.
error.must_place_piece: Vos pions ne bougent qu’une fois tous posés. Choisissez une case libre.
error.must_move_piece: Tous vos pions sont sur le plateau. Choisissez-en un à déplacer.
error.not_own_piece: Ce pion n’est pas à vous. Choisissez un des vôtres.
error.piece_blocked: Ce pion ne peut aller nulle part. Choisissez-en un autre.
error.step_already_active: Ce coup est déjà le coup actif. Choisissez sa case.
error.only_piece: Aucun autre de vos pions ne peut y aller. Choisissez une autre case pour en changer.
error.incomplete_proposal: Votre tour n’est pas complet. Choisissez d’abord une case pour chaque coup.
error.draw_offered: Vous avez déjà proposé le nul. À votre adversaire de décider.
error.no_piece: Aucun coup à valider. Choisissez d’abord un pion à déplacer.
error.no_target: Aucun coup à valider. Choisissez d’abord une case verte d’arrivée.
error.no_column: Aucun coup à valider. Choisissez d’abord une colonne.
error.no_proposal: Aucun coup à valider. Choisissez d’abord une case libre.
error.game_over: "Cette partie est terminée. Lancez-en une autre avec {/play}."
error.rematch_offered: Vous avez déjà demandé à rejouer. La partie commence quand tout le monde accepte.
error.not_offered: "Je ne connais pas ce bouton. Utilisez ceux du plateau, ou lancez une partie avec {/play}."
error.match_not_found: "Je ne trouve pas cette partie. Lancez-en une avec {/play}."
error.wrong_message: Ce bouton appartient à un autre message. Utilisez la copie de la partie qui évolue encore.
error.opponent_is_bot: Les autres bots ne jouent pas. Indiquez un niveau de l’ordi, ou une personne en la choisissant ou en lui répondant.
error.bot_stats: Les bots n’ont pas de résultats. Indiquez une personne, ou rien pour voir les vôtres.
error.anonymous_sender: Au nom d’un groupe ou d’un canal, on ne peut ni jouer ni avoir de résultats. Utilisez un compte personnel.
error.challenge_in_dm: "Personne d’autre ne voit ce chat. Lancez le défi dans un groupe, ou envoyez {/invite} pour un lien."
error.person_and_level: Le niveau concerne l’ordi. Indiquez une personne ou un niveau, pas les deux.
error.multiple_people: Indiquez une seule personne.
error.multiple_levels: Indiquez un seul niveau.
error.multiple_games: Indiquez un seul jeu.
error.multiple_sides: Indiquez un seul ordre.
error.unknown_game: "Je ne connais pas le jeu {detail}. {/help} les liste."
error.unknown_play_argument: "Mot inconnu : {detail}. Indiquez jeu, niveau, ordre, temps ou `@name`. Voir {/help}."
error.unknown_stats_argument: "Mot inconnu : {detail}. Indiquez quelqu’un par `@name`, ou rien pour vos résultats."
error.unknown_player: "Je n’ai pas encore vu jouer {detail}."
error.unknown_command: "Je ne connais pas cette commande. {/play} lance une partie, {/help} liste le reste."
error.event_expired: Je n’étais pas là quand vous l’avez envoyé. Renvoyez-le quand vous voulez.
error.too_many_games: Vous avez le maximum de parties en cours. Finissez-en ou abandonnez-en une.
error.too_many_challenges: Vous avez le maximum de défis ouverts. Retirez-en un, ou attendez une réponse.
error.rate_limited: Trop d’appuis et de commandes à la fois. Attendez une seconde, puis réessayez.
error.not_stats_owner: "Ces scores sont à quelqu’un d’autre. Voyez les vôtres avec {/stats}."
error.stats_changed: "Vos scores ont changé depuis ce message. Envoyez {/stats} pour les revoir."
error.multiple_clocks: Indiquez une seule pendule.
error.opponent_erased: "Votre adversaire n’est plus joignable. Lancez une autre partie avec {/play}."
error.hidden_info_on_one_device: "Ce jeu a des marques cachées : impossible sur un seul appareil. Changez de jeu ou d’adversaire."
error.channel_not_allowed: "Les admins n’autorisent le jeu que dans {detail}. Vous pouvez aussi jouer en MP."
error.channel_not_allowed_unnamed: Les admins n’autorisent le jeu que dans d’autres salons ou sujets. Vous pouvez aussi jouer en MP.
error.role_not_allowed: "Ici, les admins réservent le jeu à {detail}. Vous pouvez toujours jouer en MP."
error.admins_only: Ici, seuls les admins peuvent jouer. Vous pouvez toujours jouer en MP.
error.cooldown: "Les admins ont fixé un délai entre les parties. Attendez {detail}, ou rejoignez celle de quelqu’un."
error.chat_lookup_failed: Je n’ai pas pu consulter ce chat. Réessayez dans un instant.
error.challenge_not_allowed: "Cette personne n’accepte pas de défis pour le moment. Essayez un défi ouvert avec {/play}."
error.invitee_blocked: "Vous avez bloqué cette personne. Débloquez-la d’abord dans {/settings}."
error.join_blocked: "Vous avez bloqué une personne de cette partie. Débloquez-la d’abord dans {/settings}."
error.clock_too_slow: Je ne suis pas membre de ce chat et ne peux pas y suivre une partie si lente. Choisissez un temps plus court, ou jouez en MP.
error.malformed_code: "Ce n’est pas un code d’invitation. Envoyez {/join} avec les 8 lettres et chiffres reçus."
error.unknown_code: Cette invitation a déjà servi, a expiré ou est mal saisie. Demandez-en une autre.
error.join_requires_dm: Les invitations se jouent en MP. Envoyez-moi ce code là-bas.
error.invite_with_opponent: "Une invitation est pour qui l’ouvre : ni nom ni niveau. Pour cela, utilisez {/play}."
error.challenger_quota_exceeded: La personne qui défie a trop de parties en cours. Réessayez quand elle en aura fini une.
error.already_relocated: Vous avez déjà déplacé ce plateau pendant le tour adverse. Réessayez pendant le vôtre.
error.rematch_requires_group: "Cette partie appartient à un groupe : demandez-en une autre sur son plateau là-bas."
error.match_in_other_chat: "Cette partie est dans un autre chat ou sujet. Envoyez {/games} là-bas, ou en MP."
discord.forced_ephemeral: >-
  Dans ce salon, mes réponses ne sont visibles que par vous : impossible d’y jouer. Demandez à un admin de
  m’ajouter au serveur ou d’autoriser les applications externes, ou jouez en MP.
error.internal: Désolé, un problème est survenu de mon côté. Réessayez dans un instant.

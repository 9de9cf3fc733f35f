# Translated by a language model from en/errors.yaml, which documents the entries.

error.replay_queue_full: Für ein Replay ist gerade kein Platz. Versuch es in einer Minute.
error.too_many_replays: Du hast gerade mehrere Replays gepostet. Versuch es in einer halben Minute.
error.replay_unsupported: "Hier kann ich kein GIF posten. Öffne die Partie per DM mit {/history}."
error.pictures_disabled: "Ein Replay ist ein Bild, und Bilder sind aus, bei dir in {/settings} oder für den ganzen Bot."

error.not_menu_owner: "Dieses Menü gehört jemand anderem. Öffne deins mit {/home}."
error.stale_menu: "Diese Taste gilt nicht mehr. Öffne ein neues Menü mit {/home}."
error.private_view_unsupported: "Das kann ich hier nicht privat zeigen. Schick mir {/home} per DM."
error.prompt_unsupported: "Hier kann ich keine Eingabe abfragen. Schick mir {/home} per DM."
error.invalid_handle: Das benennt niemanden. Gib eine Person als `@name` an.
error.duplicate_start: Deine Partie hat gerade begonnen. Drücke gleich noch einmal, wenn du eine zweite willst.
error.blank_name: Ein Name braucht einen Buchstaben, eine Ziffer oder ein Emoji.
error.name_too_long: Der Name ist zu lang. Ein Profil hat höchstens 24 Zeichen.
error.reserved_name: Den Namen nutze ich selbst. Wähle einen anderen.
error.name_taken: So heißt du dort schon. Wähle einen anderen Namen.
error.too_many_personas: Du hast 10 Profile, mehr geht nicht. Lösche erst eins.
error.no_such_persona: "Dieses Profil wurde gelöscht. Öffne ein neues Menü mit {/home}."
error.persona_in_live_match: "Dieses Profil spielt gerade. Beende erst die Partie; {/games} zeigt sie."
error.not_in_history: "Diese Partie steht nicht im Verlauf deines aktuellen Profils. Sende {/history}, um ihn neu zu laden."
error.self_block: Du kannst dich nicht selbst blockieren.
error.block_bot: Bots fordern nie heraus, du musst sie nicht blockieren.
error.too_many_blocked: Du hast 50 Personen blockiert, mehr geht nicht. Gib jemanden frei oder lass dich von niemandem herausfordern.
error.not_in_community: "Diese Optionen gehören zu einem Server oder einer Gruppe. Sende dort {/settings}."
error.not_admin: Nur Admins dieses Servers oder dieser Gruppe können diese Optionen öffnen oder ändern.
error.no_role_selected: Wähle eine Rolle aus der Liste.
error.list_full: Die Liste hat 20 Einträge, mehr geht nicht. Entferne erst einen.
error.confirmation_expired: "Diese Frage ist nicht mehr offen, es wurde nichts gelöscht. Beginne mit {/privacy} neu."

error.self_challenge: Du kannst dich nicht selbst herausfordern. Nenne jemand anderen oder eine CPU-Stufe.
error.own_challenge: Das ist deine eigene Herausforderung. Warte auf Antwort oder drücke Zurückziehen.
error.not_invited: "Diese Herausforderung gilt jemand anderem. Starte deine eigene mit {/play}."
error.not_challenger: Zurückziehen kann nur, wer herausgefordert hat oder mitspielt.
error.challenge_over: "Diese Herausforderung ist vorbei. Starte eine neue mit {/play}."
error.already_started: "Diese Partie läuft schon. Starte eine neue mit {/play}."
error.not_started: Diese Partie hat noch nicht begonnen. Erst muss jemand Mitspielen drücken.
error.not_player: "Du spielst hier nicht mit. Starte deine eigene Partie mit {/play}."
error.not_your_turn: Du bist nicht dran. Warte auf den Zug der Gegenseite.
error.stale_turn: Diese Taste stammt aus einem früheren Zug. Das Brett wird aktualisiert.
error.cell_occupied: Das Feld ist besetzt. Wähle ein freies.
error.not_host: Nur wer herausfordert, kann der CPU einen Platz geben.
error.already_seated: Du hast schon einen Platz. Es geht los, wenn alle besetzt sind.
error.seat_taken: Der Platz ist vergeben. Wähle einen anderen.
error.eliminated: "Du bist aus dieser Partie ausgeschieden. Starte eine neue mit {/play}."
error.column_full: Die Spalte ist voll. Wähle eine andere.
error.wrong_board: Du musst auf ein anderes kleines Brett. Wähle dort ein Feld.
error.board_closed: Das kleine Brett ist gewonnen oder voll. Wähle ein anderes.
error.cell_locked: Das Feld ist gesperrt. Dort darf kein Stein hin.
error.cell_exclusive: Das Feld gehört exklusiv der Gegenseite. Wähle ein anderes.
error.cell_sticky: Der Stein klebt fest und kann nicht mehr ziehen. Wähle einen anderen.
error.forbidden_opening: Der erste Stein der Partie darf nicht dorthin. Wähle ein anderes Feld.
error.not_adjacent: Der Stein kommt nicht in einem Schritt dorthin. Wähle ein grünes Feld.
error.piece_too_small: Ein Stein deckt nur kleinere. Wähle ein anderes Feld oder einen größeren Stein.
error.reserve_empty: Davon hast du keine mehr. Wähle eine andere Größe oder ziehe einen Stein auf dem Brett.
error.must_place_piece: Gezogen wird erst, wenn alle deine Steine stehen. Wähle ein freies Feld.
error.must_move_piece: Alle deine Steine stehen auf dem Brett. Wähle einen zum Ziehen.
error.not_own_piece: Das ist nicht dein Stein. Wähle einen eigenen.
error.piece_blocked: Der Stein kann nirgends hin. Wähle einen anderen.
error.step_already_active: Dieser Zug ist schon aktiv. Wähle ein Feld dafür.
error.only_piece: Kein anderer deiner Steine darf dorthin. Wähle zum Wechseln ein anderes Feld.
error.incomplete_proposal: Dein Zug ist noch nicht fertig. Wähle erst für jedes Zeichen ein Feld.
error.draw_offered: Du hast schon Remis angeboten. Jetzt entscheidet die Gegenseite.
error.no_piece: Es gibt noch nichts zu bestätigen. Wähle erst einen Stein.
error.no_target: Es gibt noch nichts zu bestätigen. Wähle erst ein grünes Zielfeld.
error.no_column: Es gibt noch nichts zu bestätigen. Wähle erst eine Spalte.
error.no_proposal: Es gibt noch nichts zu bestätigen. Wähle erst ein freies Feld.
error.game_over: "Die Partie ist vorbei. Starte eine neue mit {/play}."
error.rematch_offered: Du hast schon um Revanche gebeten. Sie beginnt, wenn alle zustimmen.
error.not_offered: "Diese Taste kenne ich nicht. Nutze die am Brett oder starte eine Partie mit {/play}."
error.match_not_found: "Ich finde diese Partie nicht. Starte eine neue mit {/play}."
error.wrong_message: Diese Taste gehört zu einer anderen Nachricht. Nutze die Kopie der Partie, die sich noch ändert.
error.opponent_is_bot: Andere Bots können nicht spielen. Nenne eine CPU-Stufe, wähle eine Person oder antworte ihr.
error.bot_stats: Bots haben keine Bilanz. Nenne eine Person, oder niemanden für deine eigene.
error.anonymous_sender: Wer als Gruppe oder Kanal schreibt, kann nicht spielen und hat keine Bilanz. Nutze ein persönliches Konto.
error.challenge_in_dm: "Niemand sonst sieht diesen Chat. Fordere in einer Gruppe heraus oder hol dir mit {/invite} einen Link."
error.person_and_level: Stufen gelten für die CPU. Nenne eine Person oder eine Stufe, nicht beides.
error.multiple_people: Nenne nur eine Person.
error.multiple_levels: Nenne nur eine Stufe.
error.multiple_games: Nenne nur ein Spiel.
error.multiple_sides: Nenne nur eine Reihenfolge.
error.unknown_game: "Das Spiel {detail} kenne ich nicht. {/help} zeigt alle."
error.unknown_play_argument: "Unbekannt: {detail}. Nenne Spiel, Stufe, Reihenfolge, Uhr oder `@name`. Siehe {/help}."
error.unknown_stats_argument: "Unbekannt: {detail}. Nenne jemanden als `@name`, oder niemanden für deine Bilanz."
error.unknown_player: "Ich habe {detail} noch nicht spielen sehen."
error.unknown_command: "Den Befehl kenne ich nicht. {/play} startet eine Partie, {/help} zeigt den Rest."
error.event_expired: Ich war weg, als du das geschickt hast. Schick es noch einmal, wenn du so weit bist.
error.too_many_games: Mehr laufende Partien gehen nicht. Beende erst eine oder gib sie auf.
error.too_many_challenges: Mehr offene Herausforderungen gehen nicht. Zieh eine zurück oder warte auf Antwort.
error.rate_limited: Das waren zu viele Eingaben auf einmal. Warte eine Sekunde und versuch es erneut.
error.not_stats_owner: "Das ist die Bilanz von jemand anderem. Deine zeigt {/stats}."
error.stats_changed: "Deine Bilanz hat sich seit dieser Nachricht geändert. Sende {/stats}, um sie neu zu sehen."
error.multiple_clocks: Nenne nur eine Uhr.
error.opponent_erased: "Die Gegenseite ist nicht mehr erreichbar. Starte eine neue Partie mit {/play}."
error.hidden_info_on_one_device: Dieses Spiel hat verborgene Zeichen und geht nicht an einem Gerät. Wähle ein anderes Spiel oder Gegenüber.
error.channel_not_allowed: "Die Admins erlauben Partien nur in {detail}. Du kannst auch per DM spielen."
error.channel_not_allowed_unnamed: Die Admins erlauben Partien nur in anderen Kanälen oder Themen. Du kannst auch per DM spielen.
error.role_not_allowed: "Die Admins erlauben Partien hier nur für {detail}. Per DM kannst du trotzdem spielen."
error.admins_only: Hier dürfen nur Admins spielen. Per DM kannst du trotzdem spielen.
error.cooldown: "Die Admins haben eine Pause zwischen Partien gesetzt. Warte {detail} oder spiele woanders mit."
error.chat_lookup_failed: Ich konnte diesen Chat gerade nicht abfragen. Versuch es bitte gleich noch einmal.
error.challenge_not_allowed: "Diese Person nimmt gerade keine Herausforderungen an. Versuch eine offene mit {/play}."
error.invitee_blocked: "Du hast diese Person blockiert. Gib sie erst in {/settings} frei."
error.join_blocked: "Du hast hier jemanden blockiert. Heb das zuerst in {/settings} auf."
error.clock_too_slow: Ich bin kein Mitglied dieses Chats und kann eine so langsame Partie hier nicht aktuell halten. Wähle eine schnellere Uhr oder spiele per DM.
error.malformed_code: "Das ist kein Einladungscode. Sende {/join} mit den 8 Buchstaben und Ziffern, die du bekommen hast."
error.unknown_code: Diese Einladung ist benutzt, abgelaufen oder vertippt. Bitte um eine neue.
error.join_requires_dm: Einladungen werden per DM gespielt. Schick mir den Code dort.
error.invite_with_opponent: "Eine Einladung gilt für alle, die sie öffnen, ohne Namen oder Stufe. Dafür gibt es {/play}."
error.challenger_quota_exceeded: Die herausfordernde Person hat zu viele laufende Partien. Versuch es, wenn eine beendet ist.
error.already_relocated: Du hast das Brett in diesem fremden Zug schon einmal geholt. Versuch es, wenn du dran bist.
error.rematch_requires_group: Diese Partie gehört zu einer Gruppe. Bitte dort am Brett um Revanche.
error.match_in_other_chat: "Diese Partie läuft in einem anderen Chat oder Thema. Sende {/games} dort oder per DM."
discord.forced_ephemeral: >-
  In diesem Kanal siehst nur du meine Antworten, daher können wir hier nicht spielen. Bitte einen Admin, mich
  zum Server hinzuzufügen oder externe Apps zu erlauben, oder spiele per DM.
error.internal: Entschuldige, bei mir ist etwas schiefgegangen. Versuch es bitte gleich noch einmal.

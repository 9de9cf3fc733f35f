# Translated by a language model from en/errors.yaml, which documents the entries.

error.replay_queue_full: Ahora no puedo hacer una repetición. Inténtalo en un minuto.
error.too_many_replays: Acabas de publicar varias repeticiones. Inténtalo en medio minuto.
error.replay_unsupported: "Aquí no puedo publicar un GIF. Abre la partida con {/history} en privado."
error.pictures_disabled: "Una repetición es una imagen, y las imágenes están desactivadas, en tus {/settings} o en todo el bot."

error.not_menu_owner: "Este menú es de otra persona. Abre el tuyo con {/home}."
error.stale_menu: "Ese botón ya no se usa. Abre un menú nuevo con {/home}."
error.private_view_unsupported: "Aquí no puedo mostrarlo solo a ti. Envíame {/home} en privado."
error.prompt_unsupported: "Aquí no puedo pedirte que escribas. Envíame {/home} en privado."
error.invalid_handle: Eso no nombra a nadie. Indica una persona, como `@name`.
error.duplicate_start: Tu partida acaba de empezar. Pulsa de nuevo en un momento si quieres otra.
error.blank_name: Un nombre necesita una letra, un dígito o un emoji.
error.name_too_long: Ese nombre es muy largo. Un perfil admite hasta 24 caracteres.
error.reserved_name: Ese nombre lo uso yo. Elige otro.
error.name_taken: Ya usas ese nombre ahí. Elige otro.
error.too_many_personas: Tienes 10 perfiles, que es el máximo. Borra uno primero.
error.no_such_persona: "Ese perfil se ha borrado. Abre un menú nuevo con {/home}."
error.persona_in_live_match: "Ese perfil tiene una partida en curso. Termínala primero; {/games} las muestra."
error.not_in_history: "Esa partida no está en el historial de tu perfil actual. Envía {/history} para verlo de nuevo."
error.self_block: No puedes bloquear tu propia cuenta.
error.block_bot: Los bots nunca retan a nadie, así que no hace falta bloquearlos.
error.too_many_blocked: Has bloqueado a 50 personas, que es el máximo. Desbloquea a alguien, o no dejes que nadie te rete.
error.not_in_community: "Esos ajustes son de un servidor o grupo. Envía {/settings} allí."
error.not_admin: Solo los admins de este servidor o grupo pueden abrir o cambiar sus ajustes.
error.no_role_selected: Elige un rol de la lista.
error.list_full: Esa lista tiene 20 entradas, que es el máximo. Quita una primero.
error.confirmation_expired: "Esa pregunta ya se cerró, así que no se ha borrado nada. Envía {/privacy} para empezar de nuevo."

error.self_challenge: No puedes retarte a ti. Nombra a otra persona, o un nivel para jugar contra la CPU.
error.own_challenge: Este reto es tuyo. Espera una respuesta, o pulsa Retirar.
error.not_invited: "Este reto es para otra persona. Lanza el tuyo con {/play}."
error.not_challenger: Solo puede retirarse quien reta o quien se ha unido.
error.challenge_over: "Este reto ya terminó. Lanza otro con {/play}."
error.already_started: "Esta partida ya ha empezado. Empieza otra con {/play}."
error.not_started: Esta partida aún no ha empezado. Alguien tiene que pulsar Unirme.
error.not_player: "No juegas en esta partida. Empieza la tuya con {/play}."
error.not_your_turn: No es tu turno. Espera la jugada de tu rival.
error.stale_turn: Ese botón es de un turno anterior. El tablero se está actualizando.
error.cell_occupied: Esa casilla está ocupada. Elige una libre.
error.not_host: Solo quien reta puede dar un puesto a la CPU.
error.already_seated: Ya tienes puesto. La partida empieza cuando se ocupen los demás.
error.seat_taken: Ese puesto ya está ocupado. Elige otro.
error.eliminated: "Ya estás fuera de esta partida. Empieza otra con {/play}."
error.column_full: Esa columna está llena. Elige otra.
error.wrong_board: Te toca en otro tablero pequeño. Elige una casilla allí.
error.board_closed: Ese tablero pequeño está ganado o lleno. Elige otro.
error.cell_locked: Esa casilla está cerrada. No admite ninguna ficha.
error.cell_exclusive: Esa casilla es exclusiva de tu rival. Elige otra.
error.cell_sticky: Esa ficha está en una casilla pegajosa y ya no se mueve. Elige otra.
error.forbidden_opening: La primera ficha de la partida no puede ir ahí. Elige otra casilla.
error.not_adjacent: Esa ficha no llega ahí en un paso. Elige una casilla verde.
error.piece_too_small: Una ficha solo tapa a otra menor. Elige otra casilla o una ficha mayor.
error.reserve_empty: No te quedan de esas. Elige otro tamaño, o mueve una ficha del tablero.
error.must_place_piece: Las fichas se mueven cuando has puesto todas. Elige una casilla libre.
error.must_move_piece: Todas tus fichas están en el tablero. Elige una para moverla.
error.not_own_piece: Esa ficha no es tuya. Elige una de las tuyas.
error.piece_blocked: Esa ficha no tiene adónde ir. Elige otra.
error.step_already_active: Esa jugada ya es la activa. Elige su casilla.
error.only_piece: Ninguna otra ficha tuya puede ir ahí. Elige otra casilla para cambiarla.
error.incomplete_proposal: Tu turno aún no está completo. Elige una casilla para cada jugada.
error.draw_offered: Ya has ofrecido empate. Ahora decide tu rival.
error.no_piece: Aún no hay jugada que aceptar. Elige primero qué ficha mover.
error.no_target: Aún no hay jugada que aceptar. Elige primero una casilla verde de destino.
error.no_column: Aún no hay jugada que aceptar. Elige primero una columna.
error.no_proposal: Aún no hay jugada que aceptar. Elige primero una casilla libre.
error.game_over: "Esa partida ya terminó. Empieza otra con {/play}."
error.rematch_offered: Ya has pedido la revancha. Empieza cuando todo el mundo acepte.
error.not_offered: "No conozco ese botón. Usa los del tablero, o empieza una partida con {/play}."
error.match_not_found: "No encuentro esa partida. Empieza una nueva con {/play}."
error.wrong_message: Ese botón es de otro mensaje. Usa la copia de esta partida que sigue cambiando.
error.opponent_is_bot: Otros bots no pueden jugar. Indica un nivel de la CPU, o elige a una persona o respóndele.
error.bot_stats: Los bots no tienen resultados. Nombra a una persona, o a nadie para ver los tuyos.
error.anonymous_sender: Quien escribe como grupo o canal no puede jugar ni tener resultados. Usa una cuenta personal.
error.challenge_in_dm: "Nadie más ve este chat. Lanza el reto en un grupo, o envía {/invite} para tener un enlace."
error.person_and_level: El nivel es para la CPU. Indica un rival o un nivel, no ambos.
error.multiple_people: Nombra a una sola persona.
error.multiple_levels: Indica un solo nivel.
error.multiple_games: Indica un solo juego.
error.multiple_sides: Indica un solo orden.
error.unknown_game: "No conozco el juego {detail}. {/help} los muestra."
error.unknown_play_argument: "No entiendo {detail}. Indica juego, nivel, orden, reloj o `@name`. Mira {/help}."
error.unknown_stats_argument: "No entiendo {detail}. Nombra a alguien como `@name`, o a nadie para ver tus resultados."
error.unknown_player: "Aún no he visto jugar a {detail}."
error.unknown_command: "No conozco ese comando. {/play} empieza una partida, y {/help} muestra el resto."
error.event_expired: No estaba cuando lo enviaste. Envíalo de nuevo cuando quieras.
error.too_many_games: Tienes el máximo de partidas en curso. Termina una o ríndete primero.
error.too_many_challenges: Tienes el máximo de retos abiertos. Retira uno, o espera una respuesta.
error.rate_limited: Demasiados toques y comandos a la vez. Espera un segundo y vuelve a intentarlo.
error.not_stats_owner: "Estos resultados son de otra persona. Mira los tuyos con {/stats}."
error.stats_changed: "Tus resultados han cambiado desde ese mensaje. Envía {/stats} para verlos de nuevo."
error.multiple_clocks: Indica un solo reloj.
error.opponent_erased: "Ya no puedo contactar con tu rival. Empieza otra partida con {/play}."
error.hidden_info_on_one_device: Ese juego tiene marcas ocultas y no se puede jugar en un dispositivo. Elige otro juego o rival.
error.channel_not_allowed: "Los admins solo permiten jugar en {detail}. También puedes jugar en privado conmigo."
error.channel_not_allowed_unnamed: Los admins solo permiten jugar en otros canales o temas. También puedes jugar en privado conmigo.
error.role_not_allowed: "Aquí los admins solo dejan jugar a {detail}. Aún puedes jugar en privado conmigo."
error.admins_only: Aquí solo juegan los admins. Aún puedes jugar en privado conmigo.
error.cooldown: "Los admins han fijado una espera entre partidas. Espera {detail}, o únete a la de otra persona."
error.chat_lookup_failed: No he podido consultar este chat. Inténtalo de nuevo en un momento.
error.challenge_not_allowed: "Esa persona no acepta retos ahora. Prueba un reto abierto con {/play}."
error.invitee_blocked: "Has bloqueado a esa persona. Desbloquéala primero en {/settings}."
error.join_blocked: "Has bloqueado a alguien de esta partida. Desbloquéalo primero en {/settings}."
error.clock_too_slow: No soy miembro de este chat y no puedo mantener al día una partida tan lenta. Elige un reloj más rápido, o juega en privado conmigo.
error.malformed_code: "Eso no es un código de invitación. Envía {/join} con las 8 letras y cifras que te dieron."
error.unknown_code: Esa invitación ya se usó, caducó o está mal escrita. Pide otra.
error.join_requires_dm: Las invitaciones se juegan en privado. Envíame ese código allí.
error.invite_with_opponent: "Una invitación es para quien la abra, así que no lleva nombre ni nivel. Para eso usa {/play}."
error.challenger_quota_exceeded: Quien reta tiene demasiadas partidas en curso. Inténtalo cuando termine una.
error.already_relocated: Ya has movido este tablero en el turno de tu rival. Inténtalo en el tuyo.
error.rematch_requires_group: "Esta partida es de un grupo: pide otra en su tablero de allí."
error.match_in_other_chat: "Esa partida está en otro chat o tema. Envía {/games} allí, o en privado conmigo."
discord.forced_ephemeral: >-
  En este canal solo tú ves mis respuestas, así que no podemos jugar aquí. Pide a un admin que me añada al
  servidor o permita Usar aplicaciones externas, o juega en privado.
error.internal: Lo siento, algo ha fallado por mi parte. Inténtalo de nuevo en un momento.

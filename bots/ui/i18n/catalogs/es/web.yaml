# Translated by a language model from en/web.yaml, which documents the entries.

web.rooms: Salas
web.dm: Privado con el bot
web.dm.short: Privado
web.dm.title: Solo tú y el bot
web.dm.intro: Abre el menú de juegos y rivales, o elige un nivel para jugar contra la CPU.
web.lobby: Sala común
web.lobby.short: Sala
web.lobby.title: Todo el mundo en esta página
web.lobby.intro: Lanza un reto y únete desde otra ventana, o pulsa tu nombre arriba para cambiar de cuenta.
web.unread: (sin leer)
web.switch: Cambiar de cuenta
web.switch.named: "{name}: cambiar de cuenta"
web.suggestions: Sugerencias
web.message: Mensaje
web.message.hint: Comandos con /
web.send: Enviar
web.cancel: Cancelar
web.start: Empezar
web.name.title: ¿Quién juega?
web.name.label: Elige un nombre. Tus resultados se guardan con él.
web.name.hint: El nombre queda ligado a este navegador. Para usarlo en otro, pulsa tu nombre y pide un enlace.
web.name.blank: un nombre necesita una letra, un dígito o un emoji
web.name.long: un nombre admite hasta 32 caracteres
web.name.reserved: ese es el nombre del bot
web.name.taken: ese nombre pertenece a otro navegador. Elige otro o abre un enlace creado allí
web.name.too_many: demasiados nombres nuevos a la vez. Inténtalo en un minuto
web.name.invalid_link: ese enlace ha caducado o ya se usó
web.link.create: Usar «{name}» en otro navegador
web.link.hint: Abre este enlace en el otro navegador. Sirve una vez, durante 15 minutos. Quien lo abra entrará como tú, así que no lo compartas.
web.link.opened: Con este enlace entras como «{name}». Sigue solo si ese es tu nombre.
web.link.admin: El nombre que elijas ahora administrará la sala común.
web.link.failed: No pude crear el enlace. Vuelve a intentarlo.
web.rate_limited: Demasiados mensajes a la vez. Espera un segundo y vuelve a intentarlo.
web.reply.long: Una respuesta admite hasta 100 caracteres.
web.private: "{name} · solo tú puedes verlo"
web.downloading: "Descargando {name}"
web.reconnecting: El bot no responde. Reconectando…
web.copy: Copiar enlace
web.copy.done: Copiado
web.copy.failed: No se copió

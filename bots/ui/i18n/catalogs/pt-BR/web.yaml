# Translated by a language model from en/web.yaml, which documents the entries.

web.rooms: Salas
web.dm: Privado com o bot
web.dm.short: Privado
web.dm.title: Só você e o bot
web.dm.intro: Abra o menu de jogos e oponentes, ou escolha um nível para jogar contra a CPU.
web.lobby: Sala comum
web.lobby.short: Sala
web.lobby.title: Todo mundo nesta página
web.lobby.intro: Crie um desafio e entre por outra janela, ou toque no seu nome acima para trocar de conta.
web.unread: (não lido)
web.switch: Trocar de conta
web.switch.named: "{name}: trocar de conta"
web.suggestions: Sugestões
web.message: Mensagem
web.message.hint: Digite / para comandos
web.send: Enviar
web.cancel: Cancelar
web.start: Começar
web.name.title: Quem está jogando?
web.name.label: Escolha um nome. Seus resultados ficam guardados nele.
web.name.hint: O nome fica ligado a este navegador. Para usá-lo em outro, toque no seu nome e peça um link.
web.name.blank: um nome precisa de uma letra, um dígito ou um emoji
web.name.long: um nome aceita até 32 caracteres
web.name.reserved: esse é o nome do bot
web.name.taken: esse nome pertence a outro navegador. Escolha outro ou abra um link criado lá
web.name.too_many: nomes novos demais de uma vez. Tente de novo em um minuto
web.name.invalid_link: esse link expirou ou já foi usado
web.link.create: Usar “{name}” em outro navegador
web.link.hint: Abra este link no outro navegador. Ele vale uma vez, por 15 minutos. Quem o abrir entra como você, então não o compartilhe.
web.link.opened: Com este link você entra como “{name}”. Continue só se esse for o seu nome.
web.link.admin: O nome que você escolher agora vai administrar a sala comum.
web.link.failed: Não consegui criar o link. Tente de novo.
web.rate_limited: Mensagens demais de uma vez. Espere um segundo e tente de novo.
web.reply.long: Uma resposta aceita até 100 caracteres.
web.private: "{name} · só você vê isto"
web.downloading: "Baixando {name}"
web.reconnecting: O bot está fora. Reconectando…
web.copy: Copiar link
web.copy.done: Copiado
web.copy.failed: Não copiado

# Translated by a language model from en/privacy.yaml, which documents the entries.

privacy: |-
  🔒 **Privacidad**

  **Guardo** el id, el nombre y el alias de tu cuenta; tus perfiles, ajustes, últimas opciones y bloqueos; tus partidas, con sus jugadas, horas y el chat donde se jugaron; y tus resultados y puntuaciones.

  **No guardo** lo que escribes en los chats. No hay anuncios ni compras.

  **Otras personas ven** tu nombre en tus partidas y en los resultados de tus rivales, tus resultados si te buscan, y tu puesto donde juegas. El ranking global solo muestra tu nombre si lo activas en {/settings}.

privacy.confirm: |-
  🗑 **¿Borrar todos tus datos?**

  Tus perfiles, ajustes, resultados, puntuaciones e historial se borran para siempre, y te rindes en las partidas en curso. Tus rivales conservan sus resultados, contra «cuenta borrada».

  No se puede deshacer.

privacy.erasing: ⏳ Borrando tus datos…
privacy.erased: ✅ Tus datos se han borrado. Si vuelves a jugar, empiezas de cero.
privacy.failed: ⚠️ No he podido borrar todos tus datos. Seguiré intentándolo hasta terminar.
privacy.export_failed: ⚠️ No he podido enviar tu archivo. Vuelve atrás y pídelo de nuevo y, si sigue fallando, avisa a quien gestiona este bot.
privacy.export_interrupted: ⏳ Me estoy reiniciando. Si tu archivo no llega en un minuto, vuelve atrás y pídelo de nuevo.
error.file_unsupported: "Aquí no puedo darte un archivo solo a ti. Envíame {/privacy} en privado."
error.try_later: Aún no puedo repetirlo. Inténtalo dentro de un minuto.
error.erasure_pending: Aún estoy borrando tus datos. Podrás volver a jugar cuando termine.

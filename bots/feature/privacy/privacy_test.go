package privacy

import (
	"testing"

	"noughts/bots/ui/i18n"
	"noughts/bots/ui/uitest"
)

func TestPrivacyScreensFitCaption(t *testing.T) {
	uitest.ForEachLanguage(t, func(t *testing.T, l i18n.Localizer) {
		uitest.RequireScreenFits(t, renderPrivacy(uitest.NewMenuContext(l)))
		uitest.RequireScreenFits(t, renderErasureConfirmation(uitest.NewMenuContext(l), "token"))
	})
}

package privacy

import (
	"noughts/bots"
	"noughts/bots/core/matches"
	"noughts/bots/core/outbox"
	"noughts/bots/core/pages"
	"noughts/bots/ui/i18n"
	"noughts/bots/ui/widget"
	"noughts/engine/delivery"
	"noughts/engine/match"
)

// statusMenu is the menu in which a job was requested, and which shows its outcome. It is stored with the job.
type statusMenu struct {
	Message delivery.Message `json:"menu"`
	// Viewer is set if Message is ephemeral.
	Viewer bots.UserID `json:"viewer,omitempty"`
}

func newStatusMenu(r *pages.Request) statusMenu {
	menu := statusMenu{matches.NewMessage(r.Request), r.Address.Viewer}
	menu.Message.ID, menu.Message.EditToken = string(r.Address.Message), string(r.Address.EditToken)
	return menu
}

func (m statusMenu) toAddress() bots.Address {
	address := matches.ToAddress(&m.Message)
	address.Viewer = m.Viewer
	return address
}

// showStatus redraws menu, unless this replica does not serve its platform.
func (f *Feature) showStatus(menu statusMenu, owner match.PlayerID, statusKey i18n.Key) {
	if runtime := f.Platforms.Find(bots.PlatformName(menu.Message.Platform)); runtime != nil {
		screen := renderStatus(widget.MenuContext{Localizer: i18n.NewLocalizer(menu.Message.Language), Owner: owner}, statusKey)
		runtime.Outbox.Enqueue(outbox.Job{To: menu.toAddress(), Priority: outbox.PriorityMenu, Render: func() bots.Screen { return screen }})
	}
}

// Package privacy lets a person export or erase their data.
package privacy

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"noughts/bots"
	"noughts/bots/core/matches"
	"noughts/bots/core/pages"
	"noughts/bots/core/platform"
	"noughts/bots/core/router"
	"noughts/bots/core/scheduler"
	"noughts/bots/ui/callback"
	"noughts/bots/ui/i18n"
	"noughts/bots/ui/widget"
	"noughts/engine/match"
	"noughts/store"
)

const (
	errErasurePending      match.UserError = "erasure_pending"
	errFileUnsupported     match.UserError = "file_unsupported"
	errTryLater            match.UserError = "try_later"
	errConfirmationExpired match.UserError = "confirmation_expired"
)

// A user may start jobBurst jobs of one kind in a row on each replica, and then one every jobInterval.
const (
	jobBurst    = 3
	jobInterval = time.Minute
)

// Feature holds the handlers.
type Feature struct {
	Store     *store.Store
	Matches   *matches.Service
	Pages     *pages.Table
	Jobs      *scheduler.JobRunner
	Platforms *platform.Registry
	Log       *slog.Logger

	exportSemaphore               *semaphore.Weighted
	exportLimiter, erasureLimiter *router.UserLimiter
}

// Register adds the feature's handlers to r, f.Pages and f.Jobs, and its admission check to f.Matches.
func (f *Feature) Register(r *router.Router) {
	f.exportSemaphore = semaphore.NewWeighted(maxConcurrentExports)
	f.exportLimiter = router.NewUserLimiter(rate.Every(jobInterval), jobBurst)
	f.erasureLimiter = router.NewUserLimiter(rate.Every(jobInterval), jobBurst)
	r.HandleCommand(router.CommandSpec{Name: "privacy", Order: 100, OmitFromHelp: true, IsPrivate: true}, f.Pages.NewCommandHandler(callback.PagePrivacy))
	for name, handle := range map[callback.Page]pages.Handler{
		callback.PagePrivacy: showPrivacy, callback.PageExportData: f.startExport,
		callback.PageConfirmErase: showErasureConfirmation, callback.PageEraseData: f.enqueueErasure,
	} {
		f.Pages.Register(name, pages.Page{Handle: handle, Access: pages.AccessPrivate})
	}
	f.Jobs.HandleJob(erasureJobKind, f.runErasure)
	f.Jobs.HandleJob(scrubJobKind, f.runScrub)
	f.Jobs.HandleJob(exportJobKind, f.resumeExport)
	f.Matches.AdmissionChecks = slices.Insert(f.Matches.AdmissionChecks, 0, checkNoErasurePending)
}

func showPrivacy(_ context.Context, r *pages.Request, _ callback.Route) error {
	return r.Show(renderPrivacy(r.NewMenuContext()))
}

var privacyRoute = callback.Route{Page: callback.PagePrivacy}

func renderPrivacy(c widget.MenuContext) bots.Screen {
	return c.RenderSubmenu(c.Format("privacy", nil), callback.Route{Page: callback.PageSettings},
		widget.Row{c.NewPageLink("erase", callback.PageConfirmErase), c.NewPageLink("export", callback.PageExportData)})
}

func renderErasureConfirmation(c widget.MenuContext, token string) bots.Screen {
	return c.RenderConfirmation(c.Format("privacy.confirm", nil), "cancel", privacyRoute,
		"erase.confirm", callback.Route{Page: callback.PageEraseData, StringArg: token})
}

func renderStatus(c widget.MenuContext, statusKey i18n.Key) bots.Screen {
	return c.RenderSubmenu(c.Format(statusKey, nil), privacyRoute)
}

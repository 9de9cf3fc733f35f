package privacy

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"time"

	"github.com/cenkalti/backoff/v7"

	"noughts/bots"
	"noughts/bots/core/outbox"
	"noughts/bots/core/pages"
	"noughts/bots/core/scheduler"
	"noughts/bots/ui/callback"
	"noughts/engine/match"
	"noughts/store"
)

const (
	// A job of exportJobKind has the account ID as its key, and a statusMenu as its payload.
	exportJobKind store.JobKind = "export"

	// Exports run concurrently, so that a small one never waits for a large one. maxConcurrentExports bounds their memory.
	maxConcurrentExports = 16
	// maxExportAttempts stops an export that crashes each process that runs it.
	maxExportAttempts = 3
	uploadTimeout     = time.Minute
	maxUploadAttempts = 3

	exportFileName = "noughts-data"
)

// startExport starts the job on this replica, which alone can respond to the press with the file.
func (f *Feature) startExport(ctx context.Context, r *pages.Request, _ callback.Route) error {
	switch {
	case r.Responder.SendFile == nil:
		return errFileUnsupported
	case r.Profile.ErasurePending:
		return errErasurePending
	}
	job, err := scheduler.NewJob(exportJobKind, string(r.PlayerID()), newStatusMenu(r))
	if err != nil {
		return err
	}
	if err := r.AdmitImmediatePost(outbox.RequestMessage); err != nil {
		return err
	}
	if !f.exportLimiter.Allow(r.From.ID) || !f.exportSemaphore.TryAcquire(1) {
		return errTryLater
	}
	if err = f.Jobs.StartJob(ctx, job, func(ctx context.Context, _ store.Job) error {
		defer f.exportSemaphore.Release(1)
		switch isSent := f.trySendExport(ctx, r.PlayerID(), r.Responder.SendFile); {
		case isSent:
			return nil
		case ctx.Err() != nil:
			return errors.Join(ctx.Err(), r.Show(renderStatus(r.NewMenuContext(), "privacy.export_interrupted")))
		default:
			return r.Show(renderStatus(r.NewMenuContext(), "privacy.export_failed"))
		}
	}); err != nil {
		f.exportSemaphore.Release(1)
	}
	if errors.Is(err, store.ErrConflict) {
		return errTryLater
	}
	return err
}

// resumeExport completes an export whose replica has stopped, or tells the user to ask again.
func (f *Feature) resumeExport(ctx context.Context, job store.Job, menu statusMenu) error {
	account := match.PlayerID(job.Key)
	if runtime := f.Platforms.Find(bots.PlatformName(menu.Message.Platform)); runtime != nil && job.Attempts <= maxExportAttempts {
		sender, canSend := runtime.Platform.(bots.FileSender)
		if canSend && f.trySendExport(ctx, account, func(ctx context.Context, file bots.File) error { return sender.SendFile(ctx, menu.toAddress(), file) }) {
			return nil
		}
	}
	if ctx.Err() == nil {
		f.showStatus(menu, account, "privacy.export_failed")
	}
	return ctx.Err()
}

// trySendExport passes the export of account to sendFile. It logs a failure as a warning rather than as a fault, because
// the cause may be only a large account or a user who has blocked the bot.
func (f *Feature) trySendExport(ctx context.Context, account match.PlayerID, sendFile func(context.Context, bots.File) error) (isSent bool) {
	file, err := f.buildArchive(ctx, account)
	if err == nil {
		err = uploadFile(ctx, file, sendFile)
	}
	if err != nil && ctx.Err() == nil {
		f.Log.Warn("could not export a person's data", "error", err)
	}
	return err == nil
}

// buildArchive returns a ZIP file, which phones open without another app. Only the compressed data is held in memory.
func (f *Feature) buildArchive(ctx context.Context, account match.PlayerID) (bots.File, error) {
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	entry, err := archive.CreateHeader(&zip.FileHeader{Name: exportFileName + ".json", Method: zip.Deflate, Modified: time.Now()})
	if err == nil {
		err = f.Store.Export(ctx, account, entry)
	}
	if err == nil {
		err = archive.Close()
	}
	return bots.File{Name: exportFileName + ".zip", Data: buffer.Bytes()}, err
}

// uploadFile retries transient errors. It bypasses the outbox, whose timeout is too short for a large file.
func uploadFile(ctx context.Context, file bots.File, sendFile func(context.Context, bots.File) error) error {
	ctx, cancel := context.WithTimeout(ctx, uploadTimeout)
	defer cancel()
	_, err := backoff.Retry(ctx, func() (struct{}, error) {
		err := sendFile(ctx, file)
		if rateLimit, isRateLimited := errors.AsType[bots.RateLimitError](err); isRateLimited {
			err = backoff.RetryAfter(rateLimit.RetryAfter, err)
		} else if errors.Is(err, bots.ErrRejected) {
			err = backoff.Permanent(err)
		}
		return struct{}{}, err
	}, backoff.WithMaxTries(maxUploadAttempts))
	return err
}

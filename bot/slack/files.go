package slack

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/cenkalti/backoff/v5"
	api "github.com/slack-go/slack"
	"golang.org/x/sync/errgroup"

	"crisisdrill/bot/chat"
	"crisisdrill/internal/i18n"
	"crisisdrill/internal/lang"
)

const (
	filesPerShare = 10
	maxAltText    = 1000
	// shareDeadline is how long Slack may take to show a share before it counts as refused.
	shareDeadline = 20 * time.Second
	// shareRecheckDelay is how long to wait for a share from an earlier attempt to appear.
	shareRecheckDelay = 3 * time.Second
	// maxDownloadMiB caps a file that someone attaches to a form.
	maxDownloadMiB = 50
)

func attachedFiles(card chat.Card) []chat.File { return slices.Concat(card.Images, card.Files) }

// postWithFiles sends the last part of the card's text in the same message as its files, so most
// cards count as one post. That message cannot have a persona's name, so a persona's text is sent
// separately.
func (a *Adapter) postWithFiles(ctx context.Context, place chat.Place, message chat.Message) (chat.Ref, error) {
	batches := slices.Collect(slices.Chunk(attachedFiles(message.Card), filesPerShare))
	found, err := a.findShares(ctx, place, message, len(batches))
	if err != nil {
		return "", err
	}
	parts, footerOnly := render(message.Card, message.As), render(chat.Card{Footer: lang.Clip(message.Card.Footer, maxRepeatedFooter)}, nil)[0]
	caption := footerOnly
	if message.As == nil {
		parts, caption = parts[:len(parts)-1], parts[len(parts)-1]
	}
	timestamps, err := a.show(ctx, place, message, parts, found.parts(message.Key, nil), false)
	if err != nil {
		return "", err
	}
	for i, batch := range batches {
		mark := shareMark(message.Key, i)
		timestamp := found[mark]
		if timestamp == "" {
			if timestamp, err = a.share(ctx, place, batch, mark, caption.Blocks); err != nil {
				return "", err
			}
		}
		timestamps, caption = append(timestamps, timestamp), footerOnly
	}
	return refOf(timestamps), nil
}

// findShares looks twice, since Slack may still be working on a share that it has accepted.
func (a *Adapter) findShares(ctx context.Context, place chat.Place, message chat.Message, count int) (foundMarks, error) {
	if !message.Unsure {
		return foundMarks{}, nil
	}
	found, err := a.marksAfter(ctx, place, firstTimestamp(message.After))
	if err != nil || found[shareMark(message.Key, count-1)] != "" {
		return found, err
	}
	if err := chat.Sleep(ctx, shareRecheckDelay); err != nil {
		return nil, err
	}
	return a.marksAfter(ctx, place, firstTimestamp(message.After))
}

// share shows files in one message, and returns its timestamp once it is visible. With a mark, they
// come under blocks.
func (a *Adapter) share(ctx context.Context, place chat.Place, files []chat.File, mark mark, blocks []api.Block) (string, error) {
	if mark != "" {
		blocks = mark.addToBlocks(blocks)
	}
	uploaded := make([]api.FileSummary, len(files))
	group, uploadCtx := errgroup.WithContext(ctx)
	for i, file := range files {
		group.Go(func() (err error) {
			uploaded[i].Title = file.Name
			uploaded[i].ID, err = a.upload(uploadCtx, file)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return "", err
	}
	err := a.call(ctx, "files.completeUploadExternal", postLimit(place), func() error {
		_, err := a.client.CompleteUploadExternalContext(ctx, api.CompleteUploadExternalParameters{
			Files: uploaded, Channel: place.Channel, ThreadTimestamp: place.Thread, Blocks: api.Blocks{BlockSet: blocks},
		})
		return err
	})
	if err != nil {
		return "", err
	}
	timestamp, err := a.awaitShare(ctx, place, mark, uploaded[0].ID)
	if errors.Is(err, chat.ErrRefused) {
		// Otherwise they could appear later, under the card that says that they are missing.
		for _, file := range uploaded {
			if err := a.removeFile(ctx, file.ID); err != nil {
				a.log.Warn("could not delete a file that was never shown", "error", err)
			}
		}
	}
	return timestamp, err
}

func (a *Adapter) removeFile(ctx context.Context, id string) error {
	return a.call(ctx, "files.delete", limit{}, func() error { return a.client.DeleteFileContext(ctx, id) })
}

func (a *Adapter) upload(ctx context.Context, file chat.File) (id string, err error) {
	if len(file.Data) == 0 {
		file.Data = []byte("\n") // Slack refuses an empty file.
	}
	var slot *api.GetUploadURLExternalResponse
	err = a.call(ctx, "files.getUploadURLExternal", limit{}, func() (err error) {
		slot, err = a.client.GetUploadURLExternalContext(ctx, api.GetUploadURLExternalParameters{
			FileName: file.Name, FileSize: len(file.Data), AltTxt: lang.Clip(file.Alt, maxAltText),
		})
		return err
	})
	if err != nil {
		return "", err
	}
	return slot.FileID, a.call(ctx, "upload", limit{}, func() error {
		return a.client.UploadToURL(ctx, api.UploadToURLParameters{UploadURL: slot.UploadURL, Filename: file.Name, Reader: bytes.NewReader(file.Data)})
	})
}

var errNotShared = refused(errors.New("slack has not shown the shared files"), "slack.not_shared")

func (a *Adapter) awaitShare(ctx context.Context, place chat.Place, mark mark, fileID string) (string, error) {
	polling := &backoff.ExponentialBackOff{InitialInterval: 200 * time.Millisecond, Multiplier: 1.3, MaxInterval: 2 * time.Second}
	return backoff.Retry(ctx, func() (string, error) {
		var file *api.File
		err := a.call(ctx, "files.info", limit{}, func() (err error) {
			file, _, _, err = a.client.GetFileInfoContext(ctx, fileID, 0, 0)
			return err
		})
		if errors.Is(err, chat.ErrRefused) && mark != "" { // The place itself still tells.
			var found foundMarks
			if found, err = a.marksAfter(ctx, place, ""); err == nil && found[mark] == "" {
				return "", errNotShared
			}
			return found[mark], backoff.Permanent(err)
		}
		if err != nil {
			return "", backoff.Permanent(err)
		}
		if shares := slices.Concat(file.Shares.Public[place.Channel], file.Shares.Private[place.Channel]); len(shares) > 0 {
			return shares[0].Ts, nil
		}
		return "", errNotShared
	}, backoff.WithBackOff(polling), backoff.WithMaxElapsedTime(a.shareDeadline))
}

func (a *Adapter) attachment(file api.File) chat.Attachment {
	return chat.Attachment{Name: file.Name, Size: int64(file.Size), Open: func(ctx context.Context) (io.ReadCloser, error) {
		download := &cappedWriter{room: maxDownloadMiB << 20, tooLarge: i18n.NewProblem("slack.file_too_large", file.Name, maxDownloadMiB)}
		if file.Size > download.room {
			return nil, download.tooLarge
		}
		err := a.call(ctx, "download", limit{}, func() error { return a.client.GetFileContext(ctx, file.URLPrivate, download) })
		if err != nil {
			return nil, err
		}
		return io.NopCloser(&download.content), nil
	}}
}

type cappedWriter struct {
	content  bytes.Buffer
	room     int
	tooLarge error
}

func (w *cappedWriter) Write(p []byte) (int, error) {
	if w.room -= len(p); w.room < 0 {
		return 0, w.tooLarge
	}
	return w.content.Write(p)
}

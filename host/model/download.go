package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"time"
)

// stallLimit is how long the server may send nothing.
const stallLimit = 2 * time.Minute

// download continues the partial file beside path, and renames it once it is whole.
func (p Pin) download(ctx context.Context, path string, progress func(done, total int64)) error {
	endpoint, err := url.Parse(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"))
	if err != nil {
		return fmt.Errorf("HF_ENDPOINT is not an address: %w", err)
	}
	partial, err := os.OpenFile(path+".part", os.O_WRONLY|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	t := &transfer{file: partial, total: p.Size, progress: progress}
	err = t.resume(ctx, endpoint.JoinPath(p.Repository, "resolve", "main", p.File).String())
	if err := cmp.Or(err, partial.Sync(), partial.Close()); err != nil {
		return fmt.Errorf("cannot download %s from %s: %w", p.Repository, endpoint.Redacted(), err)
	}
	contents, err := os.ReadFile(partial.Name())
	if err != nil {
		return err
	}
	if !p.matches(contents) {
		if err := os.Remove(partial.Name()); err != nil {
			return err
		}
		return fmt.Errorf("the download of %s from %s was corrupt (wrong SHA-256) and has been discarded; try again", p.Repository, endpoint.Redacted())
	}
	return os.Rename(partial.Name(), path)
}

// A transfer appends a download to a file.
type transfer struct {
	file        *os.File
	done, total int64
	progress    func(done, total int64)
	watchdog    *time.Timer
}

func (t *transfer) resume(ctx context.Context, address string) (err error) {
	if t.done, err = t.file.Seek(0, io.SeekEnd); err != nil || t.done >= t.total {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	t.watchdog = time.AfterFunc(stallLimit, func() { cancel(fmt.Errorf("the server sent nothing for %v", stallLimit)) })
	defer t.watchdog.Stop()

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, http.NoBody)
	if err != nil {
		return err
	}
	if t.done > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", t.done))
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		// The wrapper only repeats the address.
		return errors.Unwrap(err)
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusPartialContent:
	case http.StatusOK:
		// The server ignored the range, so the file is overwritten from its start.
		if t.done, err = t.file.Seek(0, io.SeekStart); err != nil {
			return err
		}
	default:
		return fmt.Errorf("the server answered %d %s", response.StatusCode, http.StatusText(response.StatusCode))
	}
	if _, err := io.Copy(t, io.LimitReader(response.Body, t.total-t.done)); err != nil {
		return fmt.Errorf("stopped at %d%%, where the next try resumes: %w", 100*t.done/t.total, err)
	}
	return nil
}

func (t *transfer) Write(data []byte) (int, error) {
	n, err := t.file.Write(data)
	t.done += int64(n)
	t.watchdog.Reset(stallLimit)
	if t.progress != nil {
		t.progress(t.done, t.total)
	}
	return n, err
}

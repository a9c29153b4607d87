package server

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/descry-project/descry/host/decode"
	"github.com/descry-project/descry/host/library"
	"github.com/descry-project/descry/host/walk"
	"github.com/descry-project/descry/sdk/engine"
)

// APIPath is where the API lies, relative to the site.
const APIPath = "api/"

const (
	maxRequestBytes = 8 << 20
	previewSide     = 1600
	previewQuality  = 85
)

// An API gives the page a library's engine and photos. Every request must carry its token.
type API struct {
	Token   string
	library *library.Library
	engine  *engine.Engine

	mu       sync.Mutex
	progress Progress
}

// Progress tells the page how indexing goes.
type Progress struct {
	Done     int         `json:"done"`
	Total    int         `json:"total"`
	Indexing bool        `json:"indexing"`
	Failures []walk.Skip `json:"failures"`
	Notice   string      `json:"notice"`
}

// NewAPI makes an API with a fresh token.
func NewAPI(l *library.Library, e *engine.Engine) *API {
	return &API{Token: rand.Text(), library: l, engine: e, progress: Progress{Failures: []walk.Skip{}}}
}

// Report changes the progress that the page sees.
func (a *API) Report(change func(*Progress)) {
	a.mu.Lock()
	defer a.mu.Unlock()
	change(&a.progress)
}

func (a *API) route(mux *http.ServeMux) {
	const jsonType, jpegType = "application/json", "image/jpeg"
	mux.Handle("POST /"+APIPath+"engine/{method}", a.endpoint(jsonType, a.call))
	mux.Handle("GET /"+APIPath+"progress", a.endpoint(jsonType, a.currentProgress))
	mux.Handle("GET /"+APIPath+"photos/{id}/thumbnail", a.endpoint(jpegType, a.thumbnail))
	mux.Handle("GET /"+APIPath+"photos/{id}/preview", a.endpoint(jpegType, a.preview))
	mux.Handle("GET /"+APIPath+"photos/{id}/original", a.endpoint("application/octet-stream", a.original))
}

func (a *API) endpoint(contentType string, answer func(*http.Request) ([]byte, error)) http.Handler {
	return http.MaxBytesHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		token := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
		if subtle.ConstantTimeCompare([]byte(token), []byte(a.Token)) != 1 {
			refuse(w, http.StatusUnauthorized, errors.New("open the address that `descry serve` printed, with its token"))
			return
		}
		body, err := answer(r)
		switch _, tooLarge := errors.AsType[*http.MaxBytesError](err); {
		case tooLarge:
			refuse(w, http.StatusRequestEntityTooLarge, fmt.Errorf("a request may be at most %d MiB", maxRequestBytes>>20))
		case errors.Is(err, engine.ErrNoPhoto):
			refuse(w, http.StatusNotFound, err)
		case err != nil:
			refuse(w, http.StatusBadRequest, err)
		default:
			w.Header().Set("Content-Type", contentType)
			w.Header().Set("Cache-Control", cacheControl[contentType])
			_, _ = w.Write(body)
		}
	}), maxRequestBytes)
}

var cacheControl = map[string]string{"application/json": "no-store", "application/octet-stream": "no-store", "image/jpeg": "private, max-age=3600"}

func refuse(w http.ResponseWriter, status int, cause error) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]string{"error": cause.Error()})
}

func (a *API) call(r *http.Request) ([]byte, error) {
	request, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, err
	}
	reply, _, err := a.engine.Handle(r.PathValue("method"), request, nil)
	return reply, err
}

func (a *API) currentProgress(*http.Request) ([]byte, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	return json.Marshal(a.progress)
}

func (a *API) thumbnail(r *http.Request) ([]byte, error) {
	return a.library.Thumbnail(r.PathValue("id"))
}

func (a *API) original(r *http.Request) ([]byte, error) {
	content, err := a.library.Original(r.PathValue("id"))
	if err == nil && content == nil {
		return nil, engine.ErrNoPhoto
	}
	return content, err
}

func (a *API) preview(r *http.Request) ([]byte, error) {
	picture, err := a.library.Picture(r.Context(), r.PathValue("id"), previewSide)
	if err != nil {
		return nil, err
	}
	return decode.JPEG(picture, previewQuality)
}

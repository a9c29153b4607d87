package main

import (
	"bytes"
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/descry-project/descry/host/internal/corpus"
	"github.com/descry-project/descry/host/model"
	"github.com/descry-project/descry/sdk/photo"
	"github.com/descry-project/descry/web"
)

func TestMain(m *testing.M) {
	// The browser tests cover the real app.
	web.App = fstest.MapFS{"index.html": {Data: []byte("the app")}, "assets/app.js": {Data: []byte("// script")}}
	testscript.Main(m, map[string]func(){"descry": main})
}

func runScripts(t *testing.T, folder string, variables ...string) {
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", folder),
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "DESCRY_LIBRARY="+filepath.Join(env.WorkDir, "library"), "DESCRY_CACHE="+filepath.Join(env.WorkDir, "cache"))
			testdata, err := filepath.Abs("testdata")
			env.Vars = append(append(env.Vars, "TESTDATA="+testdata), variables...)
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"paint": paint, "exits": exits, "sql": runSQL, "resegment": resegment, "await": await, "request": request, "setenv": setenv,
		},
	})
}

func TestCommands(t *testing.T) { runScripts(t, "painted") }

func TestRealPhotos(t *testing.T) { runScripts(t, "real", "DATA="+corpus.Path(t, "")) }

func TestDeepRecogniser(t *testing.T) {
	graph, err := model.Path()
	runtime, _ := filepath.Abs(cmp.Or(os.Getenv("DESCRY_RUNTIME"), "../../../bin"))
	if built, _ := filepath.Glob(filepath.Join(runtime, "descry-onnxruntime*")); len(built) == 0 {
		err = errors.New("the runtime is not built")
	}
	corpus.Require(t, err)
	runScripts(t, "deep", "DATA="+corpus.Path(t, ""), "DESCRY_RUNTIME="+runtime, "DESCRY_CACHE="+filepath.Dir(filepath.Dir(graph)))
}

// paint FILE... writes pictures of blue over green, each a little different, by its base name.
func paint(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		seed := crc32.ChecksumIEEE([]byte(filepath.Base(file)))
		picture := image.NewRGBA(image.Rect(0, 0, 64, 48))
		draw.Draw(picture, picture.Rect, image.NewUniform(color.RGBA{uint8(60 + seed%16), uint8(120 + seed>>4%16), 230, 255}), image.Point{}, draw.Src)
		draw.Draw(picture, image.Rect(0, 24, 64, 48), image.NewUniform(color.RGBA{uint8(40 + seed>>8%16), uint8(130 + seed>>12%16), 40, 255}), image.Point{}, draw.Src)
		var out bytes.Buffer
		ts.Check(errors.Join(png.Encode(&out, picture), os.MkdirAll(filepath.Dir(ts.MkAbs(file)), 0o755), os.WriteFile(ts.MkAbs(file), out.Bytes(), 0o644)))
	}
}

// exits CODE COMMAND... runs a command, and wants exactly that exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	if err := ts.Exec(args[1], args[2:]...); fmt.Sprint(err) != "exit status "+args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
}

func openDatabase(ts *testscript.TestScript) *sql.DB {
	db, err := sql.Open("sqlite3", ts.Getenv("DESCRY_LIBRARY"))
	ts.Check(err)
	return db
}

// sql STATEMENT changes the library behind the program's back.
func runSQL(ts *testscript.TestScript, _ bool, args []string) {
	db := openDatabase(ts)
	_, err := db.Exec(args[0])
	ts.Check(errors.Join(err, db.Close()))
}

// resegment CONCEPT... gives every photo the record of an older model, which saw upright stripes of those concepts.
func resegment(ts *testscript.TestScript, _ bool, concepts []string) {
	record, ids := photo.Record{Recogniser: photo.Classic, Model: "older", Width: 64, Height: 48}, []int32{}
	for i, concept := range concepts {
		if i == 0 || concept != concepts[i-1] {
			record.Regions = append(record.Regions, photo.Region{Labels: []photo.Label{{Concept: concept, Score: 0.9}}})
		}
		ids = append(ids, int32(len(record.Regions)))
	}
	record.Mask = photo.NewMask(len(ids), 1, ids)
	encoded, err := record.MarshalBinary()
	ts.Check(err)
	runSQL(ts, false, []string{fmt.Sprintf("UPDATE analyses SET record = x'%x'; UPDATE photos SET model = 'older'; REPLACE INTO changes (photo) SELECT id FROM photos", encoded)})
}

// setenv NAME FILE sets a variable to a file's content.
func setenv(ts *testscript.TestScript, _ bool, args []string) {
	ts.Setenv(args[0], ts.ReadFile(args[1]))
}

const patience = time.Minute

// await COMMAND... runs a command until it succeeds.
func await(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(patience); ts.Exec(args[0], args[1:]...) != nil; time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			ts.Fatalf("%s never succeeded", args)
		}
	}
}

// request PATH [BODY] [NAME=VALUE]... asks the server whose address is in the file "address", and prints the status and reply.
func request(ts *testscript.TestScript, _ bool, args []string) {
	base, token, _ := strings.Cut(strings.TrimSpace(ts.ReadFile("address")), "#token=")
	method, body, headers := http.MethodGet, "", args[1:]
	if len(headers) > 0 && strings.HasPrefix(headers[0], "{") {
		method, body, headers = http.MethodPost, headers[0], headers[1:]
	}
	asked, err := http.NewRequest(method, base+args[0], strings.NewReader(body))
	ts.Check(err)
	asked.Header.Set("Authorization", "Bearer "+token)
	for _, header := range headers {
		name, value, _ := strings.Cut(header, "=")
		asked.Header.Set(name, value)
	}
	asked.Host = asked.Header.Get("Host")
	response, err := http.DefaultClient.Do(asked)
	ts.Check(err)
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	ts.Check(err)
	fmt.Fprintf(ts.Stdout(), "%d %s\n%s", response.StatusCode, response.Header.Get("Content-Type"), strings.ToValidUTF8(string(reply), ""))
}

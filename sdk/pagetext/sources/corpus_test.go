package sources_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/descry-project/descry/sdk/pagetext"
	"github.com/descry-project/descry/sdk/pagetext/sources"
)

const corpus = "../../../../shared/data/formats/pages"

// Each pin is part of an image's address, and how one of its passages begins.
var pins = map[string][]struct {
	image  string
	source pagetext.Source
	text   string
}{
	"bbc-1":            {{"167501087.jpg", pagetext.Figcaption, "The president said he would"}, {"shirtreuters.jpg", pagetext.Figcaption, "Kenya is getting ready"}},
	"citylab-1":        {{"2019/04/mr1/300.jpg", pagetext.Figcaption, "The Moulin Rouge cabaret"}},
	"ehow-1":           {{"ca20f149f0ba.jpg", pagetext.Figcaption, "Glass cloche terrariums"}, {"15f7a8512b50.jpg", pagetext.Figcaption, "Dig a hole in the oasis."}},
	"heise":            {{"fc08c913da5cea5d", pagetext.Figcaption, "1Password scannt"}},
	"keep-images":      {{"4gN1-fzOwCniw", pagetext.Figcaption, "Cristina Gil Lladanosa"}},
	"lazy-image-1":     {{"5o3M5niyi911", pagetext.Figcaption, "Memory leak in action"}},
	"liberation-1":     {{"modified_at=1430371146", pagetext.Figcaption, "Un Népalais prie"}},
	"seattletimes-1":   {{"120109-1020x680.jpg", pagetext.Figcaption, "Amazon-owned Whole Foods"}},
	"telegraph":        {{"UPygWXbQo2QWVjyd4", pagetext.Figcaption, "Zimbabwean opposition leader"}},
	"theverge":         {{"DSC00889.jpg", pagetext.Figcaption, "The Apple Vision Pro."}},
	"wikipedia":        {{"SeaMonkey.png", pagetext.Figcaption, "SeaMonkey logo"}},
	"qq":               {{"tech_logo.png", pagetext.Alt, "腾讯科技"}},
	"xinhuanet":        {{"xin_1930609030941390123198", pagetext.Block, "河北：快乐备考"}},
	"d60caba9":         {{"34edbbd5bf6716ce", pagetext.Figcaption, "Am 19. Oktober 2019 gastiert Borussia Mönchengladbach"}},
	"maescot":          {{"maescot.jpg", pagetext.Alt, "Mäscot"}},
	"rheinruhronline":  {{"westvierteltitel_640", pagetext.Figcaption, "Essen-Westviertel Blick auf"}, {"weststadt1_640", pagetext.Alt, "Essen-Altendorf - Krupp-Gürtel"}},
	"badische-zeitung": {{"291367205", pagetext.Figcaption, "Einen Studienplatz"}, {"dienst_21-10-01", pagetext.Alt, "Öffentlicher Dienst"}},
}

// These words are right only in the page's own encoding.
var spellings = map[string]string{"rp.pl": "coraz bliżej", "auto-presse": "Groß-Gerau"}

func TestSavedPages(t *testing.T) {
	pages, _ := filepath.Glob(corpus + "/*.html")
	encoded, _ := filepath.Glob(corpus + "/encodings/*.html")
	if len(pages) == 0 && os.Getenv("CI") != "true" {
		t.Skip("the saved pages are not beside the repository")
	}
	checked := 0
	for _, file := range slices.Concat(pages, encoded) {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		name := strings.TrimSuffix(filepath.Base(file), ".html")
		images, err := sources.ReadPage(content)
		var all string
		for _, image := range images {
			for _, p := range image.Passages {
				all += p.Text + "\n"
			}
		}
		if err != nil || all == "" || strings.ContainsAny(all, "\ufffdÃ") || !strings.Contains(all, spellings[name]) {
			t.Errorf("%s: %v: %.300q", name, err, all)
		}
		for _, pin := range pins[name] {
			checked++
			if !slices.ContainsFunc(images, func(image sources.Image) bool {
				return strings.Contains(strings.Join(image.Addresses, " "), pin.image) &&
					slices.ContainsFunc(image.Passages, func(p pagetext.Passage) bool { return p.Source == pin.source && strings.HasPrefix(p.Text, pin.text) })
			}) {
				t.Errorf("%s: %s lacks the %s %q", name, pin.image, pin.source, pin.text)
			}
		}
	}
	if checked < len(pins) {
		t.Errorf("only %d captions were checked", checked)
	}
}

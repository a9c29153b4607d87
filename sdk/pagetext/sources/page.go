package sources

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"

	"github.com/descry-project/descry/sdk/metadata"
	"github.com/descry-project/descry/sdk/pagetext"
)

// An Image is one picture on a page.
type Image struct {
	// Addresses are those of all its sizes, as the page spells them.
	Addresses []string
	Passages  []pagetext.Passage
}

// MaxImages is the most images that a page may have.
const MaxImages = 10_000

// ReadPage returns a page's images, with the text that belongs to each. It leaves out icons.
func ReadPage(content []byte) ([]Image, error) {
	var text io.Reader = bytes.NewReader(bytes.TrimPrefix(content, []byte("\ufeff")))
	var err error
	// Many programs save a page as UTF-8, and keep its former declaration.
	if !utf8.Valid(content) {
		text, err = charset.NewReader(text, "")
	}
	var root *html.Node
	if err == nil {
		// Pages that load images lazily give the true address inside <noscript>.
		root, err = html.ParseWithOptions(text, html.ParseOptionEnableScripting(false))
	}
	if err != nil {
		return nil, fmt.Errorf("it is not a readable page: %w", err)
	}
	l := newLayout(root)
	if len(l.images) > MaxImages {
		return nil, fmt.Errorf("it has %d images, and the limit is %d", len(l.images), MaxImages)
	}
	images := make([]Image, len(l.images))
	for i, img := range l.images {
		passages := slices.Concat(
			passage(pagetext.Alt, cmp.Or(attribute(img, "alt"), attribute(img, "aria-label"))),
			passage(pagetext.Title, cmp.Or(attribute(img, "title"), attribute(enclosing(img, atom.A), "title"))),
			l.around(img),
		)
		images[i] = Image{addresses(img), inLanguage(language(img), passages)}
	}
	return images, nil
}

func attribute(n *html.Node, key string) string {
	if n != nil {
		for _, a := range n.Attr {
			if a.Key == key {
				return strings.TrimSpace(a.Val)
			}
		}
	}
	return ""
}

func enclosing(n *html.Node, element atom.Atom) *html.Node {
	for ancestor := range n.Ancestors() {
		if ancestor.DataAtom == element {
			return ancestor
		}
	}
	return nil
}

func language(n *html.Node) string {
	for ; n != nil; n = n.Parent {
		if tag := cmp.Or(attribute(n, "lang"), attribute(n, "xml:lang")); tag != "" {
			return tag
		}
	}
	return ""
}

func isIcon(img *html.Node) bool {
	const largest = 32
	return slices.ContainsFunc([]string{"width", "height"}, func(side string) bool {
		pixels, err := strconv.Atoi(strings.TrimSuffix(attribute(img, side), "px"))
		return err == nil && pixels <= largest
	})
}

// addresses also has the photo that a thumbnail links to.
func addresses(img *html.Node) (found []string) {
	const mostSizes = 32
	elements := []*html.Node{img}
	for n := img.PrevSibling; n != nil && img.Parent.DataAtom == atom.Picture && n.DataAtom != atom.Img; n = n.PrevSibling {
		elements = append(elements, n)
	}
	for _, element := range elements {
		for _, key := range []string{"src", "data-src", "data-original", "data-lazy-src"} {
			found = append(found, attribute(element, key))
		}
		for candidate := range strings.SplitSeq(attribute(element, "srcset")+","+attribute(element, "data-srcset"), ",") {
			address, _, _ := strings.Cut(strings.TrimSpace(candidate), " ")
			found = append(found, address)
		}
	}
	link := attribute(enclosing(img, atom.A), "href")
	if known, _ := metadata.ByName(link); known {
		found = append(found, link)
	}
	found = slices.DeleteFunc(found, func(address string) bool { return address == "" || strings.HasPrefix(address, "data:") })
	return found[:min(len(found), mostSizes)]
}

package sources

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/descry-project/descry/sdk/pagetext"
)

// A size is what lies in an element, less its furniture.
type size struct {
	images, letters, linked int
	// caption is the first of its captions.
	caption  *html.Node
	captions int
}

// A layout tells which of a page's text belongs to which image.
type layout struct {
	sizes  map[*html.Node]size
	images []*html.Node
	// pictured holds the addresses that images link to. A link to the same place is a caption, and no menu.
	pictured map[string]bool
	// leads remembers, for a run of images and paragraphs, whether the text comes first.
	leads map[*html.Node]bool
}

const (
	// An element with more text than this is an article, and no longer one image's frame.
	longestFrame = 1500
	// The most siblings that are looked at on each side.
	reach = 12
)

var (
	silent = []atom.Atom{atom.Script, atom.Style, atom.Template, atom.Svg, atom.Head, atom.Button, atom.Select, atom.Textarea, atom.Iframe, atom.Nav, atom.Menu}
	inline = []atom.Atom{atom.A, atom.B, atom.I, atom.U, atom.Em, atom.Strong, atom.Abbr, atom.Font, atom.Sub, atom.Sup, atom.Wbr, atom.Mark}
)

func classed(n *html.Node, words ...string) bool {
	names := strings.ToLower(attribute(n, "class") + " " + attribute(n, "id") + " " + attribute(n, "role"))
	return slices.ContainsFunc(strings.FieldsFunc(names, func(r rune) bool { return r < 'a' || r > 'z' }), func(name string) bool {
		return slices.Contains(words, name)
	})
}

// isFurniture holds for menus, credits and the like. A wrapper of images is never that, whatever its class.
func isFurniture(n *html.Node, s size) bool {
	if n.Type != html.ElementNode || s.images > 0 || s.captions > 0 || isCaption(n) && !classed(n, "credit") {
		return false
	}
	mostlyLinks := !slices.Contains(inline, n.DataAtom) && n.DataAtom != atom.Span && 2*s.linked > s.letters
	return mostlyLinks || n.DataAtom == atom.Footer || n.DataAtom == atom.Aside ||
		classed(n, "menu", "nav", "navbar", "navigation", "breadcrumb", "breadcrumbs", "share", "credit", "credits", "copyright", "byline", "advert", "offscreen")
}

func isCaption(n *html.Node) bool {
	class := strings.ToLower(attribute(n, "class"))
	return n.DataAtom == atom.Figcaption || strings.Contains(class, "caption") || classed(n, "legende", "legend", "cutline", "bildunterschrift", "epigrafe")
}

func newLayout(root *html.Node) *layout {
	l := &layout{sizes: map[*html.Node]size{}, pictured: map[string]bool{}, leads: map[*html.Node]bool{}}
	for n := range root.Descendants() {
		if n.DataAtom == atom.Img && !isIcon(n) {
			link := attribute(enclosing(n, atom.A), "href")
			l.pictured[link] = link != "#"
		}
	}
	l.measure(root, false)
	return l
}

// measure takes one pass, so that no page costs more than its length.
func (l *layout) measure(n *html.Node, linked bool) (s size) {
	switch {
	case n.Type == html.TextNode:
		if s.letters = len(strings.TrimSpace(n.Data)); linked {
			s.linked = s.letters
		}
	case n.DataAtom == atom.Img && !isIcon(n):
		l.images, s.images = append(l.images, n), 1
	case slices.Contains(silent, n.DataAtom):
		return s
	}
	for child := range n.ChildNodes() {
		part := l.measure(child, linked || n.DataAtom == atom.A && !l.pictured[attribute(n, "href")])
		if child.DataAtom == atom.Noscript {
			// It repeats an image that stands beside it.
			part.images = 0
		}
		s.images, s.letters, s.linked, s.captions = s.images+part.images, s.letters+part.letters, s.linked+part.linked, s.captions+part.captions
		if s.caption == nil {
			s.caption = part.caption
		}
	}
	if isFurniture(n, s) {
		return size{}
	}
	if s.images == 0 && s.letters > 0 && isCaption(n) {
		s.caption, s.captions = n, 1
	}
	l.sizes[n] = s
	return s
}

// around returns an image's caption or, where it has none, the text of its block.
func (l *layout) around(img *html.Node) []pagetext.Passage {
	frame := img
	for parent := range img.Ancestors() {
		s := l.sizes[parent]
		if s.images > 1 || s.letters > longestFrame || parent.DataAtom == atom.Body || l.sizes[frame].letters > 0 && isClosed(frame) {
			break
		}
		if frame = parent; s.captions > 0 {
			return passage(pagetext.Figcaption, l.text(s.caption))
		}
	}
	if figure := l.sizes[enclosing(img, atom.Figure)]; figure.captions == 1 && figure.caption.Parent == enclosing(img, atom.Figure) {
		// The images of one figure share its caption.
		return passage(pagetext.Figcaption, l.text(figure.caption))
	}
	if l.sizes[frame].letters > 0 {
		return passage(pagetext.Block, l.text(frame))
	}
	return l.beside(frame)
}

// isClosed holds for an element whose text is all about its image.
func isClosed(n *html.Node) bool {
	return slices.Contains([]atom.Atom{atom.Figure, atom.Li, atom.Td, atom.Article}, n.DataAtom)
}

func next(n *html.Node) *html.Node     { return n.NextSibling }
func previous(n *html.Node) *html.Node { return n.PrevSibling }

// nearest returns the first sibling on one side that has text, unless an image comes first. It is shared if an image follows it.
func (l *layout) nearest(n *html.Node, step func(*html.Node) *html.Node) (text *html.Node, shared bool) {
	for range reach {
		if n = step(n); n == nil {
			break
		}
		if l.sizes[n].images > 0 {
			return text, true
		}
		if l.sizes[n].letters > 0 {
			if text != nil {
				break
			}
			text = n
		}
	}
	return text, false
}

// beside reads the paragraphs on either side. One that lies between two images belongs to only one of them.
func (l *layout) beside(frame *html.Node) []pagetext.Passage {
	before, sharedBefore := l.nearest(frame, previous)
	after, sharedAfter := l.nearest(frame, next)
	leads := (sharedBefore || sharedAfter) && l.textLeads(frame.Parent)
	if after != nil && !leads && l.sizes[after].caption == after {
		return passage(pagetext.Figcaption, l.text(after))
	}
	var passages []pagetext.Passage
	if before != nil && (leads || !sharedBefore && l.sizes[before].captions == 0) {
		passages = passage(pagetext.Block, l.text(before))
	}
	if after != nil && !leads && l.sizes[after].captions == 0 {
		passages = append(passages, passage(pagetext.Block, l.text(after))...)
	}
	return passages
}

// textLeads holds where text comes before an element's first image, and none after its last.
func (l *layout) textLeads(parent *html.Node) bool {
	leads, known := l.leads[parent]
	if !known {
		leads = !l.opensWithImage(parent.FirstChild, next) && l.opensWithImage(parent.LastChild, previous)
		l.leads[parent] = leads
	}
	return leads
}

func (l *layout) opensWithImage(n *html.Node, step func(*html.Node) *html.Node) bool {
	for n != nil && l.sizes[n].images+l.sizes[n].letters == 0 {
		n = step(n)
	}
	return l.sizes[n].images > 0
}

func (l *layout) text(n *html.Node) string {
	var text strings.Builder
	var write func(*html.Node)
	write = func(n *html.Node) {
		if n.Type == html.TextNode {
			text.WriteString(n.Data[:min(len(n.Data), 8*longestFrame)])
			return
		}
		gap := ""
		if !slices.Contains(inline, n.DataAtom) {
			gap = " "
		}
		text.WriteString(gap)
		for child := n.FirstChild; child != nil && l.sizes[n].letters > 0 && text.Len() < 8*longestFrame; child = child.NextSibling {
			write(child)
		}
		text.WriteString(gap)
	}
	write(n)
	return text.String()
}

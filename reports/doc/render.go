package doc

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// A Format is a way to write a document.
type Format string

// The formats.
const (
	Markdown Format = "md"
	HTML     Format = "html"
	LaTeX    Format = "latex"
)

// ParseFormat reads the name of a format, in any letter case.
func ParseFormat(name string) (Format, error) {
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "md", "markdown":
		return Markdown, nil
	case "html":
		return HTML, nil
	case "latex", "tex":
		return LaTeX, nil
	}
	return "", fmt.Errorf("unknown format %q; choose among md, html and latex", name)
}

// File returns the name of the format's main file.
func (f Format) File() string {
	if f == LaTeX {
		return "report.tex"
	}
	return "report." + string(f)
}

// Every main file starts with this in a comment, so that a report is only ever
// written over another report.
const signature = "Written by swarmbench."

// Render returns the files of the document in the given formats, by their
// slash-separated paths. Markdown has its figures in figures/*.svg. LaTeX has a
// file to \input for each table and figure, in tables/ and figures/.
func (d *Document) Render(formats ...Format) (map[string][]byte, error) {
	r := renderer{Document: d, ids: d.ids(), files: map[string][]byte{}}
	var err error
	if slices.Contains(formats, Markdown) || slices.Contains(formats, HTML) {
		if r.svg, err = d.draw(Drawing.SVG); err != nil {
			return nil, err
		}
	}
	for _, format := range formats {
		switch format {
		case Markdown:
			r.files[format.File()] = r.markdown()
		case HTML:
			r.files[format.File()] = r.html()
		case LaTeX:
			if r.pdf, err = d.draw(Drawing.PDF); err != nil {
				return nil, err
			}
			r.files[format.File()] = r.latex()
		default:
			return nil, fmt.Errorf("unknown format %q; choose among md, html and latex", format)
		}
	}
	return r.files, nil
}

// Write renders the document into a folder, and returns the path of each
// format's main file. It replaces an earlier report, with the figures and tables
// that belonged to it, and refuses to replace any other file.
func (d *Document) Write(dir string, formats ...Format) ([]string, error) {
	files, err := d.Render(formats...)
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, format := range formats {
		paths = append(paths, filepath.Join(dir, format.File()))
	}
	earlier, err := earlierFiles(dir, formats)
	if err != nil {
		return nil, err
	}
	// Main files go first: they list the others, should the writing be cut short.
	names := slices.Sorted(maps.Keys(files))
	slices.SortStableFunc(names, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	for _, name := range names {
		path := filepath.Join(dir, name)
		if old, err := os.ReadFile(path); err == nil && len(old) > 0 && !earlier[name] && !bytes.Equal(old, files[name]) && !signed(old) {
			return nil, fmt.Errorf("%s is not part of an earlier report; move it, or write the report to another folder", path)
		}
	}
	for _, name := range names {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return nil, err
		}
		if err := os.WriteFile(path, files[name], 0o644); err != nil {
			return nil, err
		}
		delete(earlier, name)
	}
	for name := range earlier {
		if err := os.Remove(filepath.Join(dir, name)); err != nil && !os.IsNotExist(err) {
			return nil, err
		}
	}
	return slices.Compact(paths), nil
}

func signed(content []byte) bool {
	return bytes.Contains(content[:min(len(content), 100)], []byte(signature))
}

// earlierFiles lists what the reports in dir refer to, in the given formats.
func earlierFiles(dir string, formats []Format) (map[string]bool, error) {
	reference := regexp.MustCompile(`(?m)(?:\]\(|^\\input\{)((figures|tables)/[a-z0-9-]+)(\.svg\)|\})$`)
	found := map[string]bool{}
	for _, format := range formats {
		old, err := os.ReadFile(filepath.Join(dir, format.File()))
		if err != nil && !os.IsNotExist(err) {
			return nil, err
		}
		if !signed(old) {
			continue
		}
		for _, match := range reference.FindAllStringSubmatch(string(old), -1) {
			if format == Markdown {
				found[match[1]+".svg"] = true
				continue
			}
			found[match[1]+".tex"] = true
			if match[2] == "figures" {
				found[match[1]+".pdf"] = true
			}
		}
	}
	return found, nil
}

// A renderer holds what the formats share. Its slices run beside Blocks.
type renderer struct {
	*Document
	ids      []string
	svg, pdf [][]byte
	files    map[string][]byte
}

// draw encodes every figure, on all cores.
func (d *Document) draw(encode func(Drawing) ([]byte, error)) ([][]byte, error) {
	drawn := make([][]byte, len(d.Blocks))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, block := range d.Blocks {
		if f, ok := block.(Figure); ok {
			group.Go(func() (err error) {
				if drawn[i], err = encode(f.Drawing); err != nil {
					return fmt.Errorf("figure %s: %w", f.ID, err)
				}
				return nil
			})
		}
	}
	return drawn, group.Wait()
}

// ids names the headings, tables and figures with letters that are safe in a
// path, an anchor and a LaTeX label.
func (d *Document) ids() []string {
	unsafe := regexp.MustCompile(`[^a-z0-9]+`)
	ids, used := make([]string, len(d.Blocks)), map[string]bool{}
	for i, block := range d.Blocks {
		var kind, name string
		switch b := block.(type) {
		case Heading:
			kind, name = "section", b.Title
		case Table:
			kind, name = "table", b.ID
		case Figure:
			kind, name = "figure", b.ID
		default:
			continue
		}
		name = unsafe.ReplaceAllString(strings.ToLower(name), "-")
		if name = strings.Trim(name[:min(len(name), 80)], "-"); name == "" {
			name = kind
		}
		ids[i] = name
		for n := 2; used[kind+ids[i]]; n++ {
			ids[i] = fmt.Sprintf("%s-%d", name, n)
		}
		used[kind+ids[i]] = true
	}
	return ids
}

// links joins a link to each section after block i.
func (r *renderer) links(i int, link func(title Text, id string) string) string {
	var links []string
	for ; i < len(r.Blocks); i++ {
		if h, ok := r.Blocks[i].(Heading); ok && h.Level == 1 {
			links = append(links, link(T(h.Title), r.ids[i]))
		}
	}
	return strings.Join(links, " · ")
}

// counter numbers tables or figures.
type counter struct {
	name string
	n    int
}

func (c *counter) next(caption Text) Text {
	c.n++
	return T(Bold(fmt.Sprintf("%s %d.", c.name, c.n)), " ", caption)
}

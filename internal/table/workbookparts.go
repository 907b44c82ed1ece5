package table

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
)

// A workbook is a zip file of XML parts. Package excelize holds every part that it is given, some as
// structures of many times their size, so it gets only those that cells need, and within limits.

const linksPart = "workbook.xml.rels"

// mostElements lists the needed parts other than sheets, and limits the XML elements in each.
var mostElements = map[string]int{
	"[content_types].xml": 100_000,
	".rels":               10_000,
	linksPart:             10_000,
	"workbook.xml":        500_000,
	"styles.xml":          500_000, // Excel allows 65,490 formats, of a few elements each
	"sharedstrings.xml":   10_000_000,
}

// workbookParts are the parts that the cells need.
type workbookParts struct {
	shared []*zip.File
	// sheets has the key by which the workbook's list of sheets refers to each.
	sheets map[string]*zip.File
}

func partPath(name string) string { return strings.ToLower(strings.ReplaceAll(name, `\`, "/")) }

func findParts(archive *zip.Reader) (workbookParts, error) {
	var parts workbookParts
	for _, part := range archive.File {
		name := path.Base(partPath(part.Name))
		most, needed := mostElements[name]
		if !needed {
			continue
		}
		parts.shared = append(parts.shared, part)
		err := checkElements(part, most)
		if err == nil && name == linksPart {
			parts.sheets, err = findSheets(archive, part)
		}
		if err != nil {
			return parts, err
		}
	}
	return parts, nil
}

// An elementCounter counts the start tags of the XML that is written to it, or a few more.
type elementCounter int

func (c *elementCounter) Write(p []byte) (int, error) {
	*c += elementCounter(bytes.Count(p, []byte("<")) - bytes.Count(p, []byte("</")))
	return len(p), nil
}

func checkElements(part *zip.File, most int) error {
	r, err := part.Open()
	if err != nil {
		return unreadable(err)
	}
	defer r.Close()
	var elements elementCounter
	_, err = io.Copy(&elements, r)
	if err != nil {
		return unreadable(err)
	}
	if int(elements) > most {
		return fmt.Errorf("the workbook's part %s has more than %d entries, which is the limit; save the sheet as CSV",
			Quote(part.Name), most)
	}
	return nil
}

func findSheets(archive *zip.Reader, linksFile *zip.File) (map[string]*zip.File, error) {
	r, err := linksFile.Open()
	if err != nil {
		return nil, unreadable(err)
	}
	defer r.Close()
	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:",attr"`
			Target string `xml:",attr"`
		} `xml:"Relationship"`
	}
	if err := xml.NewDecoder(r).Decode(&links); err != nil {
		return nil, unreadable(err)
	}
	byPath := map[string]*zip.File{}
	for _, part := range archive.File {
		byPath[partPath(part.Name)] = part
	}
	folder := path.Dir(path.Dir(partPath(linksFile.Name)))
	sheets := map[string]*zip.File{}
	for _, link := range links.All {
		target, isAbsolute := strings.CutPrefix(partPath(link.Target), "/")
		if !isAbsolute {
			target = path.Join(folder, target)
		}
		if strings.HasSuffix(link.Type, "/worksheet") && byPath[target] != nil {
			sheets[link.ID] = byPath[target]
		}
	}
	return sheets, nil
}

// pack makes a zip file of the parts, without unpacking them.
func (p workbookParts) pack() (io.Reader, error) {
	all := slices.Clone(p.shared)
	for _, sheet := range p.sheets {
		all = append(all, sheet)
	}
	var unpacked uint64
	for _, part := range all {
		unpacked += part.UncompressedSize64
	}
	if unpacked > MaxHeldBytes {
		return nil, errors.New("the workbook's cells unpack to over 1 GiB, which is the limit; save the sheet as CSV")
	}
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	for _, part := range all {
		if err := w.Copy(part); err != nil {
			return nil, unreadable(err)
		}
	}
	return &packed, w.Close()
}

func unreadable(err error) error {
	return fmt.Errorf("the workbook is damaged or cut short (%s); get the file again, or save it as CSV",
		Printable(Shorten(err.Error())))
}

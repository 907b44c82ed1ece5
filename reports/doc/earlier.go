package doc

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"
)

// A report has no checksums if it is older than they are, or was copied without
// them. Nothing then tells whether it was edited, so it is kept.
const earlierFolder = "earlier-report"

// uncheckedReport lists the files of such a report, in the given formats.
func (f *folder) uncheckedReport(formats []Format) ([]string, error) {
	var documents []string
	for _, format := range formats {
		documents = append(documents, format.File())
		if format == Markdown {
			documents = append(documents, appendixFile)
		}
		if format != HTML {
			documents = append(documents, bibliographyFile)
		}
	}
	var names []string
	for _, name := range documents {
		content, _, err := f.read(name)
		if err != nil {
			return nil, err
		}
		if f.written[name] == nil && signed(content) {
			names = append(names, name)
			names = append(names, partsOf(content)...)
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return f.written[name] != nil })
	slices.Sort(names)
	return slices.Compact(names), nil
}

func signed(content []byte) bool {
	const opening = 100 // bytes
	return bytes.Contains(content[:min(len(content), opening)], []byte(signature))
}

// partsOf lists the files that may hold the figures and tables of a document.
func partsOf(document []byte) []string {
	var names []string
	image := regexp.MustCompile(`\]\((figures/[a-z0-9-]+)\.svg\)`)
	for _, match := range image.FindAllStringSubmatch(string(document), -1) {
		names = append(names, match[1]+".svg", match[1]+".csv")
	}
	input := regexp.MustCompile(`\\input\{((?:figures|tables)/[a-z0-9-]+)\}`)
	for _, match := range input.FindAllStringSubmatch(string(document), -1) {
		names = append(names, match[1]+".tex", match[1]+".pdf", match[1]+".csv")
	}
	return names
}

// setAside copies the named files to a new folder, and marks them as ours to
// replace. If the new report would change none of them, there is no need.
func (f *folder) setAside(names []string, files map[string][]byte, notify func(string)) error {
	earlier := map[string][]byte{}
	differs := false
	for _, name := range names {
		content, exists, err := f.read(name)
		if err != nil {
			return err
		}
		if exists {
			earlier[name] = content
			differs = differs || !bytes.Equal(content, files[name])
		}
	}
	if !differs {
		return nil
	}
	target, err := f.newFolder(earlierFolder)
	if err != nil {
		return err
	}
	for name, content := range earlier {
		if err := f.write(target+"/"+name, content); err != nil {
			return err
		}
		f.written[name] = []string{checksum(content)}
	}
	if notify != nil {
		notify(fmt.Sprintf("The earlier report is kept in %s, in case it was edited by hand. "+
			"Its pictures may show your data, so delete it before you publish the folder.", f.path(target)))
	}
	return nil
}

// newFolder makes a folder with the given name, or with a number added to it.
func (f *folder) newFolder(wanted string) (string, error) {
	name := wanted
	for n := 2; ; n++ {
		err := os.Mkdir(f.path(name), 0o755)
		if !errors.Is(err, fs.ErrExist) {
			return name, err
		}
		name = fmt.Sprintf("%s-%d", wanted, n)
	}
}

package datasets

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/wholefile"
)

// ErrUnavailable is in the error for a set that is not on this machine and
// could not be downloaded.
var ErrUnavailable = errors.New("could not be obtained")

// downloadTimeout is for one file, of under a megabyte, from one address.
const downloadTimeout = time.Minute

// A remote is a file that is not ours to redistribute.
type remote struct {
	name   string
	size   int64
	sha256 string
	urls   []string
}

// remotes returns a set's table, and then its file of classes if it has one.
func (l *Loader) remotes(set string) []remote {
	if l.testRemotes != nil {
		return l.testRemotes
	}
	var files []remote
	for _, r := range records("downloads.csv") { // dataset, file, bytes, sha256, urls
		if r[0] == set {
			size, _ := strconv.ParseInt(r[2], 10, 64) // a wrong size would fail the checksum
			files = append(files, remote{name: r[1], size: size, sha256: r[3], urls: strings.Fields(r[4])})
		}
	}
	return files
}

// read returns the bytes of r if they are the file's.
func (f remote) read(r io.Reader) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(r, f.size+1))
	if err != nil {
		return nil, err
	}
	if sum := sha256.Sum256(content); hex.EncodeToString(sum[:]) != f.sha256 {
		return nil, errors.New("its SHA-256 is not the expected one")
	}
	return content, nil
}

func (f remote) readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return f.read(file)
}

// An obtained file is checked and in memory. It has no path if it could not be kept.
type obtained struct {
	content []byte
	path    string
	unsaved error
}

// findLocal also returns what was wrong with the copies that it passed over.
func (l *Loader) findLocal(f remote) (file obtained, faults []string) {
	for _, dir := range append(slices.Clone(l.Dirs), l.Cache) {
		if dir == "" {
			continue
		}
		path := filepath.Join(dir, f.name)
		content, err := f.readFile(path)
		if err == nil {
			return obtained{content: content, path: path}, faults
		}
		if !errors.Is(err, fs.ErrNotExist) {
			faults = append(faults, fmt.Sprintf("%s was not used: %v", path, cause(err)))
		}
	}
	return obtained{}, faults
}

func (l *Loader) obtain(ctx context.Context, set string, f remote) (obtained, error) {
	file, faults := l.findLocal(f)
	if file.content == nil && l.Offline {
		faults = append(faults, "SWARMBENCH_OFFLINE forbids downloads")
		return obtained{}, unavailable(set, f, faults, "Unset it and run")
	}
	for _, url := range f.urls {
		if file.content != nil {
			break
		}
		l.notifyf("Downloading %s for %s.", f.name, set)
		var err error
		file.content, err = l.download(ctx, f, url)
		if ctx.Err() != nil {
			return obtained{}, context.Cause(ctx)
		}
		if err != nil {
			faults = append(faults, fmt.Sprintf("%s: %v", url, cause(err)))
		} else {
			file.path, file.unsaved = save(l.Cache, f.name, file.content)
		}
	}
	if file.content == nil {
		return obtained{}, unavailable(set, f, faults, "Check the connection and run")
	}
	for _, fault := range faults {
		l.notifyf("%s.", fault)
	}
	return file, nil
}

func unavailable(set string, f remote, faults []string, remedy string) error {
	return fmt.Errorf(`%w (%s). %s "swarmbench fetch %s", or point SWARMBENCH_DATA at a folder with %s`,
		ErrUnavailable, strings.Join(faults, "; "), remedy, set, f.name)
}

func (l *Loader) download(ctx context.Context, f remote, url string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, downloadTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, http.NoBody)
	if err != nil {
		return nil, err
	}
	// A host that gave no answer is not waited for again, set after set.
	if err := l.silentHosts[request.Host]; err != nil {
		return nil, err
	}
	// Or a .gz file that is served as gzip-encoded would be unpacked on the way.
	request.Header.Set("Accept-Encoding", "identity")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		if os.IsTimeout(err) {
			l.silentHosts[request.Host] = err
		}
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the server answered %s", response.Status)
	}
	return f.read(response.Body)
}

// save puts a file in a folder, whole or not at all.
func save(dir, name string, content []byte) (string, error) {
	if dir == "" {
		return "", errors.New("there is no cache folder; set HOME or XDG_CACHE_HOME")
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	path := filepath.Join(dir, name)
	return path, wholefile.WriteBytes(path, content)
}

// Available reports whether a set of the catalogue loads without the network.
func (l *Loader) Available(name string) bool {
	e, ok := lookup(name)
	return ok && !slices.ContainsFunc(l.remotes(e.Name), func(f remote) bool {
		file, _ := l.findLocal(f)
		return file.content == nil
	})
}

// Fetch makes sure that a set of the catalogue is on this machine, and returns
// the paths of its files. A set that needs no download has none. Unless dir is
// empty, the files are copied there.
func (l *Loader) Fetch(ctx context.Context, name, dir string) ([]string, error) {
	defer l.lock()()
	name, _ = param.Split(name)
	e, ok := lookup(name)
	if !ok {
		return nil, fmt.Errorf("unknown data set %q; %s", name, param.Remedy(name, catalogNames()))
	}
	var paths []string
	for _, f := range l.remotes(e.Name) {
		file, err := l.obtain(ctx, e.Name, f)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", e.Name, err)
		}
		if dir != "" && file.path != filepath.Join(dir, f.name) {
			file.path, file.unsaved = save(dir, f.name, file.content)
		}
		if file.unsaved != nil {
			return nil, fmt.Errorf("%s: cannot keep %s: %w", e.Name, f.name, file.unsaved)
		}
		paths = append(paths, file.path)
	}
	return paths, nil
}

package datasets

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"gonum.org/v1/gonum/mat"

	"github.com/swarmbench/swarmbench/internal/param"
	"github.com/swarmbench/swarmbench/internal/table"
)

// A Loader resolves specs. It remembers what it has read, so that one set at
// several k is parsed and held once; use a new one to see a changed file. It is
// safe for concurrent use once its fields are set.
type Loader struct {
	// Dirs are searched for downloaded sets, before Cache, where downloads go.
	Dirs  []string
	Cache string
	// Offline forbids the network.
	Offline bool
	// Stdin is read for the name "-".
	Stdin io.Reader
	// Notify, if set, is told of each download, in a sentence.
	Notify func(notice string)

	mu          sync.Mutex
	loaded      map[string]*Instance // by spec, without k
	silentHosts map[string]error
	stdin       *Instance // unscaled
	stdinSpec   string
	testRemotes []remote
}

// NewLoader returns a loader that looks in the folders of SWARMBENCH_DATA, keeps
// downloads in the user's cache, and is offline if SWARMBENCH_OFFLINE is on.
func NewLoader() *Loader {
	offline := strings.ToLower(strings.TrimSpace(os.Getenv("SWARMBENCH_OFFLINE")))
	l := &Loader{
		Dirs:    filepath.SplitList(os.Getenv("SWARMBENCH_DATA")),
		Offline: !slices.Contains([]string{"", "0", "false", "no", "off"}, offline),
	}
	if cache, err := os.UserCacheDir(); err == nil {
		l.Cache = filepath.Join(cache, "swarmbench", "datasets")
	}
	return l
}

// Load resolves a spec with a new loader from the environment.
func Load(ctx context.Context, spec string) (*Instance, error) { return NewLoader().Load(ctx, spec) }

func (l *Loader) notifyf(format string, args ...any) {
	if l.Notify != nil {
		l.Notify(table.Printable(fmt.Sprintf(format, args...)))
	}
}

func (l *Loader) lock() (unlock func()) {
	l.mu.Lock()
	if l.loaded == nil {
		l.loaded, l.silentHosts = map[string]*Instance{}, map[string]error{}
	}
	return l.mu.Unlock
}

// Load resolves a spec. A name in the catalogue wins over a file of that name,
// which is reached as ./name.
func (l *Loader) Load(ctx context.Context, spec string) (*Instance, error) {
	return l.LoadIn(ctx, "", spec)
}

// LoadIn is like Load, but relative paths start at dir.
func (l *Loader) LoadIn(ctx context.Context, dir, spec string) (*Instance, error) {
	defer l.lock()()
	name, given := param.Split(spec)
	if name == "" {
		return nil, errors.New("the data set has no name; give one such as iris, a path, or - for standard input")
	}
	in, err := l.load(ctx, dir, name, respell(given))
	if name == "-" {
		name = "standard input"
	}
	if err != nil {
		return nil, complete(fmt.Errorf("%s: %w", table.PrintablePath(name), err), spec)
	}
	in.typed = spec
	return in, nil
}

func (l *Loader) load(ctx context.Context, dir, name string, given []param.Option) (*Instance, error) {
	var r request
	var err error
	e, builtIn := lookup(name)
	if builtIn {
		r, err = l.requestEntry(e, given)
	} else {
		r, err = l.requestFile(dir, name, given)
	}
	if err != nil {
		return nil, err
	}
	givesK := len(without(given, "k")) < len(given)
	if givesK && r.K < 1 {
		return nil, fmt.Errorf("k=%d: must be at least 1", r.K)
	}
	info, err := os.Stat(filepath.Join(dir, name))
	if builtIn && err == nil && info.Mode().IsRegular() {
		l.notifyf("Using the built-in set %s; write ./%s for the file.", e.Name, name)
	}
	return l.fulfil(ctx, r)
}

// A request is a spec whose options are checked.
type request struct {
	name, source string         // as in a label, and as in a spec
	options      []param.Option // those not at their defaults
	general
	// kShapesData says that another k means other values.
	kShapesData bool
	read        func(context.Context) (*Instance, error)
}

func (l *Loader) fulfil(ctx context.Context, r request) (*Instance, error) {
	best, err := r.givenBest()
	if err != nil {
		return nil, err
	}
	key := param.Join(r.source, without(r.options, "k", "best"))
	if r.kShapesData {
		key = param.Join(r.source, without(r.options, "best"))
	}
	shared := l.loaded[key]
	if shared == nil {
		shared, err = r.read(ctx)
		if err != nil {
			return nil, err
		}
		shared.Scaling = scale(shared.Data, r.Scale)
		if r.Scale != "none" {
			shared.Hash = ""
		}
		shared.setHashes()
		l.loaded[key] = shared
	}
	in := *shared
	in.K = r.K
	if r.K == 0 {
		in.K = len(in.ClassNames)
		in.kFromClasses = true
	}
	in.GivenBest = best
	shown := without(r.options, "best")
	for i, o := range shown {
		if o.Key == "classes" {
			shown[i].Value = filepath.Base(o.Value)
		}
	}
	in.Name = table.PrintablePath(r.name)
	in.Label = table.PrintablePath(param.Join(r.name, shown))
	in.Spec = param.Join(r.source, r.options)
	return &in, nil
}

func (l *Loader) requestEntry(e Entry, given []param.Option) (request, error) {
	set, err := param.Apply(e.defaults(), given)
	r := request{name: e.Name, source: e.Name, options: changed(set, e.defaults())}
	switch o := set.(type) {
	case blobs:
		r.general, r.kShapesData = general{K: o.K, Scale: o.Scale, Best: o.Best}, true
		r.read = func(context.Context) (*Instance, error) { return o.generate() }
	case general:
		r.general = o
		r.read = func(context.Context) (*Instance, error) {
			in := paperTable(e)
			in.Credit = e.Credit
			return in, nil
		}
	case tableOptions:
		r.general = o.general
		r.read = func(ctx context.Context) (*Instance, error) { return l.readEntry(ctx, e, o.selection) }
	}
	return r, err
}

func (l *Loader) readEntry(ctx context.Context, e Entry, chosen selection) (*Instance, error) {
	var contents []io.Reader
	var paths []string
	if e.Origin == Embedded {
		content, err := embedded.ReadFile("data/" + e.Name + ".csv")
		if err != nil {
			return nil, err
		}
		contents = append(contents, bytes.NewReader(content))
	}
	for _, f := range l.remotes(e.Name) {
		file, err := l.obtain(ctx, e.Name, f)
		if err != nil {
			return nil, err
		}
		contents = append(contents, bytes.NewReader(file.content))
		if file.unsaved != nil {
			l.notifyf("%s will be downloaded again next time: %v.", f.name, file.unsaved)
		} else {
			paths = append(paths, file.path)
		}
	}
	o := defaultFileOptions()
	var classes io.Reader
	o.selection = chosen
	if o.Class == "" {
		o.Class = e.classColumn
		if len(contents) > 1 {
			classes = contents[1]
		}
	}
	in, err := read(ctx, contents[0], classes, o)
	if err != nil {
		return nil, err
	}
	in.Credit, in.Files = e.Credit, paths
	if chosen.Class == "" {
		in.ClassNote = e.classNote
	}
	if chosen == (selection{}) {
		in.Notes = nil
	}
	return in, nil
}

func (l *Loader) requestFile(dir, name string, given []param.Option) (request, error) {
	r := request{name: "stdin", source: name}
	if name != "-" {
		r.name, r.source = filepath.Base(name), absolute(dir, name)
		if err := checkFile(name, r.source); err != nil {
			return r, err
		}
	}
	o, err := param.Apply(defaultFileOptions(), given)
	if err != nil {
		return r, err
	}
	if o.Classes != "" {
		o.Classes = absolute(dir, o.Classes)
	}
	r.general, r.options = o.general, changed(o, defaultFileOptions())
	r.read = func(ctx context.Context) (*Instance, error) {
		if name == "-" {
			return l.readStdin(ctx, o)
		}
		file, err := os.Open(r.source)
		if err != nil {
			return nil, cause(err)
		}
		defer file.Close()
		return readWithClasses(ctx, file, o, r.source)
	}
	return r, nil
}

func absolute(dir, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

func checkFile(name, path string) error {
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		return errors.New("it is a folder; name a file in it")
	case strings.Contains(name, "://") && err != nil:
		return errors.New("addresses are not read; download the file, and give its path")
	case !errors.Is(err, fs.ErrNotExist):
		return cause(err)
	case strings.Contains(name, ":") && filepath.VolumeName(name) == "":
		return errors.New("no such file; an option is written as in iris:k=3")
	case strings.ContainsAny(name, `./\`):
		return fmt.Errorf("no such file in %s; check the path", table.PrintablePath(filepath.Dir(path)))
	}
	return fmt.Errorf("no such data set or file; %s", param.Remedy(name, catalogNames()))
}

// cause strips the operation and the place, which our own messages give.
func cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	if e, ok := errors.AsType[*url.Error](err); ok {
		return e.Err
	}
	return err
}

// readStdin keeps the values unscaled, as they cannot be read again.
func (l *Loader) readStdin(ctx context.Context, o fileOptions) (*Instance, error) {
	scaled := o.Scale != "none"
	o.general = defaultGeneral(0)
	spec := param.Join("-", changed(o, defaultFileOptions()))
	switch {
	case l.Stdin == nil:
		return nil, errors.New("it cannot be read here; give the path of a file")
	case l.stdinSpec == "":
		l.stdinSpec = spec
		var err error
		l.stdin, err = readWithClasses(ctx, l.Stdin, o)
		if err != nil {
			return nil, err
		}
	case l.stdinSpec != spec || l.stdin == nil:
		return nil, errors.New("it can be read only once, so only k and scale may vary; save it to a file")
	}
	in := *l.stdin
	if file, ok := l.Stdin.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			in.redirected = info
		}
	}
	if scaled {
		in.Data = mat.DenseCopyOf(in.Data)
	}
	return &in, nil
}

func readWithClasses(ctx context.Context, values io.Reader, o fileOptions, files ...string) (*Instance, error) {
	var classes io.Reader
	if o.Classes != "" {
		if o.Class != "" && !strings.EqualFold(o.Class, "none") {
			return nil, errors.New("class= and classes= both give the classes; keep one")
		}
		file, err := os.Open(o.Classes)
		if err != nil {
			return nil, fmt.Errorf("classes=%s: %w; it names a file, and class= a column",
				table.PrintablePath(o.Classes), cause(err))
		}
		defer file.Close()
		classes, files = file, append(files, o.Classes)
	}
	in, err := read(ctx, values, classes, o)
	if err != nil {
		return nil, err
	}
	in.Files = files
	return in, nil
}

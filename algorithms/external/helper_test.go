package external_test

import (
	"bufio"
	"cmp"
	"context"
	"encoding/binary"
	"flag"
	"fmt"
	"io"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/swarmbench/swarmbench/algorithms/external"
)

// TestMain lets the test binary play the other side, so that only Go is needed.
func TestMain(m *testing.M) {
	if len(os.Args) < 2 || strings.HasPrefix(os.Args[1], "-") {
		check(flag.Set("rapid.seed", "1"))
		os.Exit(m.Run())
	}
	switch args := os.Args[2:]; os.Args[1] {
	case "text", "binary":
		c := client{in: bufio.NewReader(os.Stdin), binary: os.Args[1] == "binary", settings: map[string]string{}}
		c.serve(cmp.Or(os.Getenv("FIRST_LINES"), "swarmbench 1"))
	case "say":
		fmt.Fprintln(os.Stderr, "starting up")
		fmt.Println(strings.Join(args, "\n"))
	case "sleep":
		time.Sleep(time.Minute)
	case "family": // a program that neither reads nor ends, with two children
		fmt.Println("swarmbench 1")
		for _, apart := range []bool{false, true} {
			child := exec.CommandContext(context.Background(), helper()[0], "sleep")
			detach(child, apart)
			check(child.Start())
			fmt.Println("version", child.Process.Pid)
		}
		fmt.Println("version", os.Getpid())
		fmt.Println("ready")
		time.Sleep(time.Minute)
	case "harness":
		p, err := external.Open(context.Background(), "p", helper("family"), "")
		check(err)
		fmt.Println(p.Info().Notes)
		time.Sleep(time.Minute)
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func helper(args ...string) []string {
	self, err := os.Executable()
	check(err)
	return append([]string{self}, args...)
}

// A client is k-means from random rows on the metered calls, unless its
// parameter "script" says otherwise.
type client struct {
	in       *bufio.Reader
	binary   bool
	settings map[string]string
	points   []float64
	n, d, k  int
	loads    int
}

func (c *client) serve(firstLines string) {
	fmt.Print(firstLines, "\r\nsummary a test\nMetered\n")
	fmt.Print("param Steps int 100 min=1 most Lloyd steps\nparam script string -\n")
	if c.binary {
		fmt.Println("binary")
	}
	fmt.Println("ready")
	for {
		switch words := c.hear(); words[0] {
		case "data":
			c.n, c.d, c.points = number(words[1]), number(words[2]), c.matrix(words)
			c.loads++
		case "set":
			c.settings[words[1]] = strings.Join(words[2:], " ")
		case "trial":
			c.k = number(words[1])
			fmt.Println("ready")
		case "run":
			if script := c.settings["script"]; script == "-" {
				c.kmeans(uint64(number(words[1])))
			} else {
				c.play(strings.ReplaceAll(script, "BUDGET", strings.Join(words[2:], " ")))
			}
		}
	}
}

func (c *client) kmeans(seed uint64) {
	var centers []float64
	for _, i := range rand.New(rand.NewPCG(seed, 0)).Perm(c.n)[:c.k] {
		centers = append(centers, c.points[i*c.d:][:c.d]...)
	}
	reply := c.ask(fmt.Sprintf("refine 1 %d %s", len(centers), c.settings["steps"]), centers)
	c.ask(fmt.Sprintf("centers %d %d %v", c.k, c.d, reply[0]), reply[1:])
	fmt.Println("done")
}

// play writes a script's lines, which | separates, and acts on those it knows.
func (c *client) play(script string) {
	for line := range strings.SplitSeq(script, "|") {
		switch line {
		case "?":
			words := c.hear()
			fmt.Fprintln(os.Stderr, words[:min(len(words), 4)], fmt.Sprintf("%.7g", c.matrix(words)))
		case "identify":
			threads := number(os.Getenv("OMP_NUM_THREADS"))
			c.ask(fmt.Sprintf("centers 2 1 %d", os.Getpid()), []float64{float64(c.loads), float64(threads)})
		case "babble":
			for i := range 100_000 {
				fmt.Fprintln(os.Stderr, "\x1b[31mline", i)
			}
		case "flood":
			for {
				fmt.Print(strings.Repeat("1 ", 1000))
			}
		case "ignore":
			for {
				c.ask("evaluate 1 2", []float64{0, 1})
			}
		case "close":
			check(os.Stdout.Close())
		case "hang":
			fmt.Fprintln(os.Stderr, "stuck here")
			time.Sleep(time.Minute)
		case "crash":
			fmt.Fprintln(os.Stderr, "it broke")
			os.Exit(3)
		default:
			fmt.Println(line)
		}
	}
}

func (c *client) hear() []string {
	line, err := c.in.ReadString('\n')
	if err == io.EOF {
		os.Exit(0)
	}
	return strings.Fields(line)
}

func (c *client) ask(line string, values []float64) []float64 {
	fmt.Println(line)
	if c.binary {
		check(binary.Write(os.Stdout, binary.LittleEndian, values))
	} else {
		fmt.Println(strings.Trim(fmt.Sprint(values), "[]"))
	}
	return c.matrix(c.hear())
}

func (c *client) matrix(header []string) []float64 {
	values := make([]float64, number(header[1])*number(header[2]))
	if c.binary {
		check(binary.Read(c.in, binary.LittleEndian, values))
	} else if len(values) > 0 {
		for i, word := range c.hear() {
			values[i] = math.Inf(1)
			if word != "inf" {
				values[i], _ = strconv.ParseFloat(word, 64)
			}
		}
	}
	return values
}

func number(word string) int {
	n, err := strconv.Atoi(word)
	check(err)
	return n
}

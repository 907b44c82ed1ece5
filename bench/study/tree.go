package study

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// A node is a TOML value that remembers its line and the order of its keys,
// both of which toml.Unmarshal forgets.
type node struct {
	kind     unstable.Kind
	key      string
	line     int
	text     string
	children []*node
}

func (n *node) isTable() bool { return n.kind == unstable.InlineTable }

// child returns the child with a key, adding it if need be.
func (n *node) child(key string, kind unstable.Kind, line int) *node {
	for _, c := range n.children {
		if c.key == key {
			return c
		}
	}
	c := &node{kind: kind, key: key, line: line}
	n.children = append(n.children, c)
	return c
}

type treeBuilder struct{ unstable.Parser }

func parseTree(file string, text []byte) (*node, error) {
	var valid map[string]any
	if err := toml.Unmarshal(text, &valid); err != nil {
		cause := strings.TrimPrefix(err.Error(), "toml: ")
		if at, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := at.Position()
			file = fmt.Sprintf("%s:%d", file, line)
		}
		return nil, fmt.Errorf("%s: this is not valid TOML: %s; swarmbench list studies default prints a study to start from",
			file, cause)
	}
	var b treeBuilder
	b.Reset(text)
	root := &node{kind: unstable.InlineTable, line: 1}
	table := root
	for b.NextExpression() {
		switch e := b.Expression(); e.Kind {
		case unstable.KeyValue:
			b.assign(table, e)
		case unstable.Table:
			table, _ = b.descend(root, e, unstable.InlineTable)
		default:
			list, line := b.descend(root, e, unstable.Array)
			table = &node{kind: unstable.InlineTable, key: list.key, line: line}
			list.children = append(list.children, table)
		}
	}
	return root, b.Error()
}

// descend follows a dotted key, and returns the node at its end.
func (b *treeBuilder) descend(n *node, e *unstable.Node, kind unstable.Kind) (end *node, line int) {
	for keys := e.Key(); keys.Next(); {
		key := string(keys.Node().Data)
		line = b.Shape(keys.Node().Raw).Start.Line
		if keys.IsLast() {
			return n.child(key, kind, line), line
		}
		n = n.child(key, unstable.InlineTable, line)
		if n.kind == unstable.Array {
			n = n.children[len(n.children)-1]
		}
	}
	return n, line
}

func (b *treeBuilder) assign(table *node, e *unstable.Node) {
	n, _ := b.descend(table, e, e.Value().Kind)
	b.fill(n, e.Value())
}

func (b *treeBuilder) fill(n *node, value *unstable.Node) {
	n.text = string(value.Data)
	for items := value.Children(); items.Next(); {
		item := items.Node()
		if n.isTable() {
			b.assign(n, item)
			continue
		}
		c := &node{kind: item.Kind, key: n.key, line: n.line}
		if item.Raw.Length > 0 {
			c.line = b.Shape(item.Raw).Start.Line
		}
		b.fill(c, item)
		n.children = append(n.children, c)
	}
}

package config

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxFileSize = 64 << 10

type fileReader struct {
	path      string
	knownKeys []string
	values    map[Key]rawValue
}

func readFile(path string, settings []setting) (map[Key]rawValue, error) {
	f := fileReader{path: path, values: map[Key]rawValue{}}
	if path == "" {
		return f.values, nil
	}
	for _, s := range settings {
		f.knownKeys = append(f.knownKeys, string(s.key))
	}
	text, err := readText(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the configuration: %w", err)
	}
	// Text that was copied from a web page can have no-break spaces.
	parsed, err := parser.ParseBytes(bytes.ReplaceAll(text, []byte("\u00a0"), []byte(" ")), 0)
	if err != nil {
		return nil, fmt.Errorf("%s is not valid YAML: %s", path, redactParseError(err))
	}
	for _, document := range parsed.Docs {
		if err := f.readSection("", document.Body); err != nil {
			return nil, err
		}
	}
	return f.values, nil
}

var quotedTextPattern = regexp.MustCompile(`(?s)".*"`)

// redactParseError formats the YAML error err, redacting any secret that it quotes from the file.
func redactParseError(err error) string {
	return quotedTextPattern.ReplaceAllStringFunc(yaml.FormatError(err, false, false), func(text string) string {
		return quoteOrRedact(strings.Trim(text, `"`))
	})
}

func readText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(unicode.UTF8.NewDecoder())), maxFileSize+1))
	if len(text) > maxFileSize {
		return nil, fmt.Errorf("%s is larger than %d KiB", path, maxFileSize>>10)
	}
	return text, err
}

// readSection reads the whole document, or the mapping under a prefix such as "game.".
func (f fileReader) readSection(prefix string, section ast.Node) error {
	mapping, isMapping := section.(*ast.MappingNode)
	if !isMapping {
		if section == nil || section.Type() == ast.NullType || section.Type() == ast.DirectiveType {
			return nil
		}
		return fmt.Errorf(`%s: expected lines of "key: value", with a space after the colon`, f.formatLocation(section, strings.TrimSuffix(prefix, ".")))
	}
	for _, pair := range mapping.Values {
		key := prefix + strings.ToLower(strings.TrimSpace(pair.Key.GetToken().Value))
		var err error
		switch {
		case slices.Contains(f.knownKeys, key):
			err = f.readValue(Key(key), pair)
		case slices.ContainsFunc(f.knownKeys, func(knownKey string) bool { return strings.HasPrefix(knownKey, key+".") }):
			err = f.readSection(key+".", pair.Value)
		default:
			err = f.newUnknownKeyError(key, pair.Key)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f fileReader) readValue(key Key, pair *ast.MappingValueNode) error {
	source := f.formatLocation(pair.Key, string(key))
	if _, isDuplicate := f.values[key]; isDuplicate {
		return fmt.Errorf("%s: the key is given twice", source)
	}
	var text string
	var items []string
	switch kind := pair.Value.Type(); {
	case kind == ast.IntegerType || kind == ast.FloatType:
		// Keep the source text: YAML would parse 010 as 8.
		text = pair.Value.GetToken().Value
	case kind == ast.SequenceType && yaml.NodeToValue(pair.Value, &items) == nil:
		text = strings.Join(items, ", ")
	case yaml.NodeToValue(pair.Value, &text) != nil:
		return fmt.Errorf("%s: expected a plain value", source)
	}
	if strings.ContainsRune(text, utf8.RuneError) {
		return fmt.Errorf("%s: the value is not UTF-8; save the file in that encoding", source)
	}
	f.values[key] = rawValue{text, source}
	return nil
}

func (f fileReader) newUnknownKeyError(key string, node ast.Node) error {
	names := slices.Clone(f.knownKeys)
	for _, knownKey := range f.knownKeys {
		section, _, _ := strings.Cut(knownKey, ".")
		names = append(names, section)
	}
	hint := "config.example.yaml lists the keys"
	if suggestion := findClosestName(key, names, maxEditDistance); suggestion != "" {
		hint = "did you mean " + suggestion + "?"
	}
	return fmt.Errorf("%s: unknown key %s; %s", f.formatLocation(node, ""), quoteOrRedact(key), hint)
}

func (f fileReader) formatLocation(node ast.Node, key string) string {
	return strings.TrimSuffix(fmt.Sprintf("%s:%d: %s", f.path, node.GetToken().Position.Line, key), ": ")
}

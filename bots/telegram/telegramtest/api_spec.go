package telegramtest

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// apiSpec is the published Bot API specification. A nil *apiSpec accepts every request.
type apiSpec struct {
	Methods, Types map[string]schema
}

type schema struct {
	Fields   []schemaField
	Subtypes []string
}

type schemaField struct {
	Name     string
	Types    []string
	Required bool
}

var specCache sync.Map

func loadSpec(dir string) (*apiSpec, error) {
	if dir == "" {
		return nil, nil
	}
	if loaded, ok := specCache.Load(dir); ok {
		return loaded.(*apiSpec), nil
	}
	text, err := os.ReadFile(filepath.Join(dir, "telegram-bot-api.json"))
	if err != nil {
		return nil, err
	}
	var s apiSpec
	if err := json.Unmarshal(text, &s); err != nil {
		return nil, err
	}
	s.addEphemeralMethods()
	specCache.Store(dir, &s)
	return &s, nil
}

// formText is the value of a top-level field: a string or JSON, depending on the field's type.
type formText string

type fileUpload struct{}

func (s *apiSpec) validateRequest(method string, r *request) error {
	if s == nil {
		return nil
	}
	definition, found := s.Methods[method]
	if !found {
		return errors.New("the method is not in the specification")
	}
	values := map[string]any{}
	for name, text := range r.fields {
		values[name] = formText(text)
	}
	for name := range r.files {
		if !strings.Contains(r.fields["media"], `"attach://`+name+`"`) {
			values[name] = fileUpload{}
		}
	}
	return s.validateFields(definition, values)
}

func (s *apiSpec) validateFields(definition schema, values map[string]any) error {
	for _, f := range definition.Fields {
		if _, isPresent := values[f.Name]; f.Required && !isPresent {
			return fmt.Errorf("%s is missing", f.Name)
		}
	}
	for name, value := range values {
		i := slices.IndexFunc(definition.Fields, func(f schemaField) bool { return f.Name == name })
		if i < 0 {
			return fmt.Errorf("%s is not a field", name)
		}
		if err := s.validateAnyOf(definition.Fields[i].Types, value); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (s *apiSpec) validateAnyOf(types []string, value any) (err error) {
	for _, name := range types {
		if err = s.validateType(name, value); err == nil {
			break
		}
	}
	return err
}

func (s *apiSpec) validateType(name string, value any) error {
	isValid := false
	switch value := value.(type) {
	case formText:
		var decoded any
		if isValid = name == "String"; !isValid && json.Unmarshal([]byte(value), &decoded) == nil {
			return s.validateType(name, decoded)
		}
	case fileUpload:
		isValid = name == "InputFile"
	case string:
		isValid = name == "String"
	case bool:
		isValid = name == "Boolean"
	case float64:
		isValid = name == "Float" || name == "Integer" && value == float64(int64(value))
	case []any:
		var elementType string
		elementType, isValid = strings.CutPrefix(name, "Array of ")
		for _, item := range value {
			if err := s.validateType(elementType, item); err != nil {
				return err
			}
		}
	case map[string]any:
		if definition, found := s.Types[name]; found && definition.Subtypes != nil {
			return s.validateAnyOf(definition.Subtypes, value)
		} else if found {
			return s.validateFields(definition, value)
		}
	}
	if !isValid {
		return fmt.Errorf("%v is not %s", value, name)
	}
	return nil
}

// addEphemeralMethods adds the ephemeral message API that Server implements to a specification older than 10.3.
func (s *apiSpec) addEphemeralMethods() {
	const paramsTypeName = "EphemeralMessageParameters"
	if _, exists := s.Types[paramsTypeName]; exists {
		return
	}
	integerType, stringType := []string{"Integer"}, []string{"String"}
	s.Types[paramsTypeName] = schema{Fields: []schemaField{{Name: "receiver_user_id", Types: integerType}, {Name: "callback_query_id", Types: stringType}}}
	s.Types["BotCommand"] = schema{Fields: append(s.Types["BotCommand"].Fields, schemaField{Name: "is_ephemeral", Types: []string{"Boolean"}})}
	// Either ID identifies the message that is replied to.
	s.Types["ReplyParameters"] = schema{Fields: append(slices.DeleteFunc(s.Types["ReplyParameters"].Fields, func(f schemaField) bool { return f.Name == "message_id" }),
		schemaField{Name: "message_id", Types: integerType}, schemaField{Name: "ephemeral_message_id", Types: integerType})}
	for _, method := range []string{"sendMessage", "sendPhoto", "sendAnimation"} {
		s.Methods[method] = schema{Fields: append(s.Methods[method].Fields, schemaField{Name: ephemeralParamsField, Types: []string{paramsTypeName}})}
	}
	addressFields := []schemaField{{"chat_id", slices.Concat(integerType, stringType), true}, {"receiver_user_id", integerType, true}, {"ephemeral_message_id", integerType, true}}
	for _, suffix := range []string{"Text", "Caption", "Media"} {
		contentFields := slices.DeleteFunc(slices.Clone(s.Methods["editMessage"+suffix].Fields), func(f schemaField) bool { return strings.HasSuffix(f.Name, "_id") })
		s.Methods["editEphemeralMessage"+suffix] = schema{Fields: slices.Concat(addressFields, contentFields)}
	}
}

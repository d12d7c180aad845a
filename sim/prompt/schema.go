package prompt

import "github.com/google/jsonschema-go/jsonschema"

// These build the narrow kind of schema that every provider's strict mode takes: closed objects
// whose fields are all required.

// Field is one property of an object.
type Field struct {
	Name   string
	Schema *jsonschema.Schema
}

// Object has these fields, which the model writes in this order.
func Object(fields ...Field) *jsonschema.Schema {
	object := &jsonschema.Schema{
		Type:                 "object",
		Properties:           map[string]*jsonschema.Schema{},
		AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
	}
	for _, field := range fields {
		object.Properties[field.Name] = field.Schema
		object.Required = append(object.Required, field.Name)
		object.PropertyOrder = append(object.PropertyOrder, field.Name)
	}
	return object
}

// Text is a string.
func Text(name string) Field { return Field{name, &jsonschema.Schema{Type: "string"}} }

// Whole is an integer in a range.
func Whole(name string, low, high int) Field {
	return Field{name, &jsonschema.Schema{Type: "integer", Minimum: new(float64(low)), Maximum: new(float64(high))}}
}

// Number is one in a range, which need not be whole.
func Number(name string, low, high float64) Field {
	return Field{name, &jsonschema.Schema{Type: "number", Minimum: &low, Maximum: &high}}
}

// OneOf is one of some words.
func OneOf[Word ~string](name string, words []Word) Field {
	schema := &jsonschema.Schema{Type: "string"}
	for _, word := range words {
		schema.Enum = append(schema.Enum, string(word))
	}
	return Field{name, schema}
}

// List is an array of at most some items.
func List(name string, most int, item *jsonschema.Schema) Field {
	return Field{name, &jsonschema.Schema{Type: "array", Items: item, MaxItems: &most}}
}

// Between is a list of so many items at least and at most.
func Between(name string, least, most int, item *jsonschema.Schema) Field {
	list := List(name, most, item)
	list.Schema.MinItems = &least
	return list
}

// YesOrNo is true or false.
func YesOrNo(name string) Field { return Field{name, &jsonschema.Schema{Type: "boolean"}} }

#include "onnx/graph.hpp"

#include <protozero/pbf_writer.hpp>

// The numbers of the fields are those of onnx.proto.
namespace rcg::onnx {
namespace {

using protozero::pbf_writer;

constexpr std::string_view kRuntimeDomain = "com.microsoft";

enum GraphField { node_field = 1, graph_name_field = 2, initializer_field = 5, input_field = 11, output_field = 12 };

void write_value_info(pbf_writer& graph, GraphField field, const std::string& name, Element element) {
  pbf_writer value(graph, field);
  value.add_string(1, name);
  pbf_writer type(value, 2);
  pbf_writer(type, 1).add_enum(1, static_cast<int>(element));
}

void write_attribute(pbf_writer& node, const Graph::Attribute& attribute) {
  enum Field { name = 1, real = 2, integer = 3, integers = 8, type = 20 };
  enum Type { real_type = 1, integer_type = 2, integers_type = 7 };
  pbf_writer writer(node, 5);
  writer.add_string(name, attribute.first);
  if (const auto* whole = std::get_if<int>(&attribute.second)) {
    writer.add_int64(integer, *whole);
    writer.add_enum(type, integer_type);
  } else if (const auto* number = std::get_if<float>(&attribute.second)) {
    writer.add_float(real, *number);
    writer.add_enum(type, real_type);
  } else {
    for (const std::int64_t value : std::get<Graph::Integers>(attribute.second)) writer.add_int64(integers, value);
    writer.add_enum(type, integers_type);
  }
}

}  // namespace

std::string Graph::input(const std::string& name, Element element) {
  pbf_writer graph(fields_);
  write_value_info(graph, input_field, name, element);
  return name;
}

std::string Graph::constant(const Tensor& tensor) {
  enum Field { dims = 1, data_type = 2, name = 8, raw_data = 9 };
  std::string value = fresh_name();
  pbf_writer graph(fields_);
  pbf_writer writer(graph, initializer_field);
  for (const std::int64_t size : tensor.shape) writer.add_int64(dims, size);
  writer.add_enum(data_type, static_cast<int>(tensor.element));
  writer.add_string(name, value);
  writer.add_bytes(raw_data, tensor.bytes.data(), tensor.bytes.size());
  return value;
}

std::string Graph::integers(const Integers& values) {
  return constant({Element::int64,
                   {static_cast<std::int64_t>(values.size())},
                   {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(std::int64_t)}});
}

std::string Graph::number(float value) {
  return constant({Element::float32, {}, {reinterpret_cast<const char*>(&value), sizeof value}});
}

std::string Graph::node(const std::string& op, const std::vector<std::string>& inputs,
                        const std::vector<Attribute>& attributes) {
  enum Field { node_input = 1, node_output = 2, op_type = 4, domain = 7 };
  std::string value = fresh_name();
  pbf_writer graph(fields_);
  pbf_writer writer(graph, node_field);
  for (const std::string& name : inputs) writer.add_string(node_input, name);
  writer.add_string(node_output, value);
  writer.add_string(op_type, op.substr(op.rfind('.') + 1));
  if (op.starts_with(kRuntimeDomain)) writer.add_string(domain, std::string(kRuntimeDomain));
  for (const Attribute& attribute : attributes) write_attribute(writer, attribute);
  return value;
}

std::string Graph::model(const std::string& output) && {
  enum Field { ir_version = 1, graph_field = 7, opset_import = 8 };
  {
    pbf_writer graph(fields_);
    graph.add_string(graph_name_field, "encoder");
    write_value_info(graph, output_field, output, Element::float32);
  }
  std::string bytes;
  pbf_writer model(bytes);
  model.add_int64(ir_version, 8);
  for (const auto& [domain, version] : {std::pair{std::string_view(), 17}, std::pair{kRuntimeDomain, 1}}) {
    pbf_writer opset(model, opset_import);
    opset.add_string(1, std::string(domain));
    opset.add_int64(2, version);
  }
  model.add_message(graph_field, std::exchange(fields_, {}));
  return bytes;
}

}  // namespace rcg::onnx

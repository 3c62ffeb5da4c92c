#include "cli/testing/junit.h"

#include "cli/console.h"
#include "compiler/source/excerpt.h"
#include "runtime/io/documents/xml/xml_text.h"
#include "runtime/io/file.h"

namespace bwchain::cli {
namespace {

/// `text` is valid UTF-8.
std::string escaped(const std::string& text) {
  TextBuffer out;
  append_xml_text(out, fits_xml(text) ? text : hex_escaped_text(text));
  return fmt::to_string(out);
}

std::string attribute(std::string_view text) { return escaped(printable(text)); }

/// A `failure` or an `error`.
std::string problem(std::string_view element, std::string_view text) {
  return fmt::format("      <{0} message=\"{1}\">{2}</{0}>\n", element, attribute(text.substr(0, text.find('\n'))),
                     escaped(printable_lines(text)));
}

struct Tally {
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t errors = 0;
  double seconds = 0;
  std::string content;

  void add(const Tally& part, std::string_view xml) {
    tests += part.tests;
    failures += part.failures;
    errors += part.errors;
    seconds += part.seconds;
    content += xml;
  }

  std::string element(std::string_view indent, std::string_view tag, std::string_view name) const {
    return fmt::format(
        "{0}<{1} name=\"{2}\" tests=\"{3}\" failures=\"{4}\" errors=\"{5}\" time=\"{6:.3f}\">\n{7}{0}</{1}>\n", indent,
        tag, attribute(name), tests, failures, errors, seconds, content);
  }
};

std::string test_case(const TestScript& script, std::string_view name, std::uint32_t line, double seconds,
                      std::string_view content) {
  return fmt::format("    <testcase name=\"{0}\" classname=\"{1}\" file=\"{1}\" line=\"{2}\" time=\"{3:.3f}\"{4}\n",
                     attribute(name), attribute(script.path.string()), line, seconds,
                     content.empty() ? "/>" : fmt::format(">\n{}    </testcase>", content));
}

std::string test_case(const TestCase& test, const TestResult& result) {
  std::string content = result.failure ? problem("failure", *result.failure) : "";
  if (result.failure && !result.log.empty())
    content += fmt::format("      <system-out>{}</system-out>\n", escaped(printable_lines(result.log)));
  const Span span = test.test->span;
  return test_case(*test.script, test.test->name, span.file->position(span.begin).line, result.seconds, content);
}

}  // namespace

void write_junit(const std::filesystem::path& path, const Suite& suite, std::span<const TestResult> results) {
  Tally all;
  std::size_t next = 0;
  for (const TestScript& script : suite.scripts) {
    Tally own;
    if (script.mistakes) {
      own.add({.tests = 1, .errors = 1},
              test_case(script, "the script has no mistakes", 1, 0, problem("error", script.mistakes->what())));
    }
    for (; next < results.size() && suite.chosen[next].script == &script; ++next) {
      const TestResult& result = results[next];
      own.add({.tests = 1, .failures = result.failure ? 1U : 0U, .seconds = result.seconds},
              test_case(suite.chosen[next], result));
    }
    if (own.tests > 0) all.add(own, own.element("  ", "testsuite", script.path.string()));
  }
  PendingFile file(path);
  file.append(xml_declaration);
  file.append(all.element("", "testsuites", "bwchain"));
  file.publish();
}

}  // namespace bwchain::cli

#pragma once

#include <gio/gio.h>

#include <stdexcept>
#include <string>
#include <vector>

#include "model/owned.h"

namespace test {

// A program that runs beside the test, until this is destroyed.
class Child {
 public:
  explicit Child(std::vector<const char*> words) {
    words.push_back(nullptr);
    const auto pipes =
        static_cast<GSubprocessFlags>(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE);
    process_.reset(g_subprocess_newv(words.data(), pipes, nullptr));
    if (!process_) throw std::runtime_error(std::string("cannot run ") + words[0]);
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    g_subprocess_force_exit(process_.get());
    g_subprocess_wait(process_.get(), nullptr, nullptr);
  }

  void type(const std::string& line) const {
    g_output_stream_printf(g_subprocess_get_stdin_pipe(process_.get()), nullptr, nullptr, nullptr, "%s\n",
                           line.c_str());
  }

  [[nodiscard]] std::string read(size_t count) const {
    std::string bytes(count, 0);
    gsize got = 0;
    g_input_stream_read_all(g_subprocess_get_stdout_pipe(process_.get()), bytes.data(), count, &got, nullptr,
                            nullptr);
    if (got != count) throw std::runtime_error("the program ended early");
    return bytes;
  }

  [[nodiscard]] std::string read_line() const {
    std::string line;
    for (std::string next; (next = read(1)) != "\n";) line += next;
    return line;
  }

 private:
  skin::Owned<GSubprocess, g_object_unref> process_;
};

}  // namespace test

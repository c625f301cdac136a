// A library that is loaded only when it is needed, and then lasts as long as its process.
#pragma once

#include <dlfcn.h>

#include <string>

#include "model/error.hpp"

namespace hbx {

class SharedLibrary {
 public:
  // `kind` is what messages call it, such as "core". Members throw Error.
  SharedLibrary(const std::string& path, const std::string& kind)
      : path_(path), kind_(kind), handle_(dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL)) {
    if (handle_ == nullptr) throw Error("cannot load the " + kind + ": " + dlerror());
  }

  template <class Function>
  Function* find(const char* name) const {
    void* symbol = dlsym(handle_, name);
    if (symbol == nullptr) throw Error(path_ + " is no " + kind_ + " that hbx can use: it has no " + name);
    return reinterpret_cast<Function*>(symbol);
  }

 private:
  std::string path_;
  std::string kind_;
  void* handle_;
};

// The library's own copy of a function that a header declares.
#define HBX_FUNCTION_IN(library, name) (library).find<decltype(name)>(#name)

}  // namespace hbx

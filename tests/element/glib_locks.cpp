// GLib's locks are bare futexes, which ThreadSanitizer cannot see. These stand in front of them and tell it.
#include <dlfcn.h>
#include <glib.h>
#include <sanitizer/tsan_interface.h>

#define GLIBS(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

void g_mutex_lock(GMutex* mutex) {
  static const auto lock = GLIBS(g_mutex_lock);
  lock(mutex);
  __tsan_acquire(mutex);
}

void g_mutex_unlock(GMutex* mutex) {
  static const auto unlock = GLIBS(g_mutex_unlock);
  __tsan_release(mutex);
  unlock(mutex);
}

void g_cond_wait(GCond* cond, GMutex* mutex) {
  static const auto wait = GLIBS(g_cond_wait);
  __tsan_release(mutex);
  wait(cond, mutex);
  __tsan_acquire(mutex);
}

gboolean g_cond_wait_until(GCond* cond, GMutex* mutex, gint64 end_time) {
  static const auto wait_until = GLIBS(g_cond_wait_until);
  __tsan_release(mutex);
  const gboolean signalled = wait_until(cond, mutex, end_time);
  __tsan_acquire(mutex);
  return signalled;
}

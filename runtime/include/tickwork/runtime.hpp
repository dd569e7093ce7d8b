// The loops, jobs, snapshots and input: everything that needs neither a world nor a graphics library.
#pragma once

#include <tickwork/runtime/actions.hpp>
#include <tickwork/runtime/components.hpp>
#include <tickwork/runtime/components_2d.hpp>
#include <tickwork/runtime/components_3d.hpp>
#include <tickwork/runtime/error.hpp>
#include <tickwork/runtime/jobs.hpp>
#include <tickwork/runtime/list.hpp>
#include <tickwork/runtime/locator.hpp>
#include <tickwork/runtime/loop.hpp>
#include <tickwork/runtime/notice_listener.hpp>
#include <tickwork/runtime/profiler.hpp>
#include <tickwork/runtime/reflection.hpp>
#include <tickwork/runtime/snapshot_builder.hpp>
#include <tickwork/runtime/string.hpp>
#include <tickwork/runtime/task_graph.hpp>
#include <tickwork/runtime/triple_buffer.hpp>

// The command line of skindetect-model. CLI11 is slow to compile, so no other file includes it.
#include <CLI/CLI.hpp>
#include <iostream>
#include <opencv2/core/utility.hpp>

#include "model/bins.h"
#include "model/files.h"
#include "model/model_file.h"
#include "model/validate.h"
#include "tool/context.h"
#include "tool/import.h"
#include "tool/info.h"
#include "tool/merge.h"
#include "tool/names.h"
#include "tool/plot.h"
#include "tool/report.h"
#include "tool/train.h"

namespace skin::tool {
namespace {

using Path = std::filesystem::path;

constexpr int kMaxThreads = 1024;

// One command runs in a process, so the commands share these.
struct Arguments {
  Path input;
  std::vector<Path> inputs;
  Path output;
  Path context;
  std::string name;
  std::map<std::string, std::string> notes;
  bool json = false;
  TrainOptions train;
  EvaluateOptions evaluate;
};

// Unlike CLI::Range, this refuses NaN, and keeps its bounds short in the help.
CLI::Validator between(double low, double high) {
  std::ostringstream text;
  text << low << " to " << high;
  return {[=, bounds = text.str()](const std::string& word) {
            const double value = std::strtod(word.c_str(), nullptr);
            return value >= low && value <= high ? "" : word + " is not from " + bounds;
          },
          text.str()};
}

template <class Value>
CLI::Option* add_choice(CLI::App& command, const std::string& flag, Value& value, const Names<Value>& names,
                        const std::string& help) {
  return command
      .add_option_function<std::string>(
          flag, [&value, names](const std::string& name) { value = names.at(name); }, help)
      ->check(CLI::IsMember(names))
      ->type_name("")
      ->default_str(name_of(value, names));
}

template <class Value>
CLI::Option* add_number(CLI::App& command, const std::string& flag, Value& value, double low, double high,
                        const std::string& help) {
  return command.add_option(flag, value, help)->check(between(low, high))->capture_default_str();
}

void add_switch(CLI::App& command, const std::string& flag, bool& value, const std::string& help) {
  add_choice(command, flag, value, {{"true", true}, {"false", false}}, help);
}

// Checked now, so that a long run does not end at a folder that is not there.
CLI::Option* add_output(CLI::App& command, Path& output, const std::string& help) {
  return command.add_option("-o,--output", output, help)
      ->type_name("FILE")
      ->check([](const std::string& file) {
        const bool possible = !file.empty() && is_directory(std::filesystem::absolute(file).parent_path());
        return possible ? "" : file + ": its folder does not exist";
      });
}

void add_svg_output(CLI::App& command, Path& output) {
  add_output(command, output, "The SVG file to write")->required()->check([](const std::string& file) {
    return Path(file).extension() == ".svg" ? "" : file + ": plots are SVG, so the name must end in .svg";
  });
}

void add_model_input(CLI::App& command, Path& model) {
  command.add_option("model", model, "A .skinmodel file, or `default` for the built-in model")->required();
}

void add_notes(CLI::App& command, std::map<std::string, std::string>& notes) {
  const auto keep = [&notes](const std::vector<std::string>& entries) {
    for (const std::string& entry : entries) {
      const size_t equals = entry.find('=');
      if (equals == std::string::npos) throw CLI::ValidationError("--note", entry + " is not KEY=TEXT");
      notes[printable(entry.substr(0, equals))] = printable(entry.substr(equals + 1));
    }
  };
  command
      .add_option_function<std::vector<std::string>>("--note", keep, "Keep this in the model's provenance")
      ->type_name("KEY=TEXT")
      ->allow_extra_args(false);
}

void add_dataset(CLI::App& command, DatasetOptions& data, int& threads) {
  Folders& folders = data.folders;
  command.add_option("--images", folders.images, "Photos; repeat together with --masks")->type_name("DIR");
  command.add_option("--masks", folders.masks, "Their masks: the same names, maybe with _gt or _mask")
      ->type_name("DIR");
  command.add_option("--negatives", folders.negatives, "Photos with no skin")->type_name("DIR");
  command.add_option("--set", folders.sets, "A folder with images/ and, unless it has no skin, masks/")
      ->type_name("DIR");
  CLI::Option* style = add_choice(command, "--mask-style", data.masks.style,
                                  {{"auto", MaskStyle::kAuto},
                                   {"white", MaskStyle::kWhite},
                                   {"black", MaskStyle::kBlack},
                                   {"opaque", MaskStyle::kOpaque},
                                   {"transparent", MaskStyle::kTransparent},
                                   {"cutout-on-black", MaskStyle::kCutoutOnBlack},
                                   {"cutout-on-white", MaskStyle::kCutoutOnWhite}},
                                  "How masks show skin; auto stops when in doubt");
  command
      .add_option("--skin-value", data.masks.skin_value, "Skin is this grey level or R,G,B, and nothing else")
      ->delimiter(',')
      ->expected(1, 3)
      ->check(between(0, 255))
      ->excludes(style);
  add_choice(command, "--exif", data.exif,
             {{"auto", Exif::kAuto}, {"apply", Exif::kApply}, {"ignore", Exif::kIgnore}},
             "apply: masks match photos as viewers turn them; ignore: as stored");
  add_number(command, "-j,--threads", threads, 0, kMaxThreads, "0: all cores");
}

void add_decision(CLI::App& command, DetectorOptions& detector) {
  add_choice(command, "--method", detector.method, method_names(), "How a colour is scored");
  add_number(command, "--threshold", detector.settings.threshold, -1, 1, "-1: the model's own");
  add_number(command, "--prior", detector.settings.prior, -1, 1, "P(skin). -1: the model's own");
}

void save_with_notes(Model model, const Arguments& args) {
  for (const auto& [key, text] : args.notes) model.provenance[key] = text;
  save_model(model, args.output);
}

void add_train(CLI::App& app, Arguments& args) {
  CLI::App& command =
      *app.add_subcommand("train", "Make a model from labelled photos, an example or pixel lists");
  TrainOptions& options = args.train;
  add_dataset(command, options.data, options.threads);
  command.add_flag("--ignore-backgrounds", options.ignore_backgrounds,
                   "Take no non-skin from masks, only from negatives");
  CLI::Option* example =
      command.add_option("--example", options.examples, "A picture of skin that has no mask")
          ->type_name("FILE");
  command
      .add_option("--hsv-range", options.selection.hsv_range,
                  "Its skin: low H,S,V, then high H,S,V; hue is 0 to 180")
      ->delimiter(',')
      ->expected(6)
      ->check(between(0, 255))
      ->needs(example);
  command.add_option("--rect", options.selection.rect, "Its skin: X,Y,WIDTH,HEIGHT")
      ->delimiter(',')
      ->expected(4)
      ->check(between(0, 1e6))
      ->needs(example);
  command.add_option("--pixels", options.pixel_lists, "Lines of B G R label: 1 is skin, 2 is not")
      ->type_name("FILE");
  add_number(command, "--bins", options.bins, kMinBins, kMaxBins, "Bins a channel, for bayes");
  add_number(command, "--hue-bins", options.hue_bins, 2, kHues, "For backproject and naive-bayes");
  add_number(command, "--saturation-bins", options.saturation_bins, 2, kSaturations, "For the same two");
  CLI::Option* blur = add_number(command, "--blur", options.blur, 0, kMaxBlur, "Smoothing, in bins");
  command
      .add_flag("--plain", options.plain, "The textbook rule: raw counts, prior Ts/(Ts+Tn), threshold 0.5")
      ->excludes(blur);
  add_notes(command, args.notes);
  add_output(command, args.output, "The model to write")->required();
  command.footer(R"(Examples:
  skindetect-model train --images photos --masks masks --negatives rooms -o my.skinmodel
  skindetect-model train --example hand.jpg --hsv-range 170,40,60,25,255,255 -o hand.skinmodel
  skindetect-model train --pixels Skin_NonSkin.txt --bins 32 --plain -o uci.skinmodel)");
  command.callback([&] { save_with_notes(train(args.train), args); });
}

void add_evaluate(CLI::App& app, Arguments& args) {
  CLI::App& command = *app.add_subcommand("evaluate", "Measure the detector on labelled photos");
  EvaluateOptions& options = args.evaluate;
  Settings& settings = options.detector.settings;
  command.add_option("model,--model", options.detector.model,
                     "A .skinmodel file; otherwise the built-in model");
  add_dataset(command, options.data, options.threads);
  add_decision(command, options.detector);
  add_switch(command, "--context", settings.context, "Use the model's context prior, if it has one");
  add_choice(command, "--superpixels", settings.superpixels, superpixel_names(), "Decide by superpixel");
  add_number(command, "--superpixel-size", settings.superpixel_size, 0, kLargestSuperpixel,
             "0: from the picture's size");
  add_number(command, "--compactness", settings.compactness, 0, kMostCompactness, "SLIC's m");
  add_number(command, "--iterations", settings.iterations, 1, kMostIterations, "SLIC's passes");
  add_switch(command, "--postprocess", settings.postprocess, "Open and close the mask");
  add_number(command, "--smoothing", settings.smoothing, 0, 1,
             "As the element's; each photo is a first frame");
  add_switch(command, "--adapt", settings.adapt,
             "As the element's, with five frames of each photo to learn from");
  add_number(command, "--worst-count", options.worst_count, 0, 1e4, "How many of the worst images to list");
  command.add_option("--worst", options.worst_folder, "Draw their errors into this folder")->type_name("DIR");
  command.add_flag("--json", args.json, "JSON, with the whole sweep, in place of the table");
  add_output(command, args.output, "Write the report here, not to standard output");
  command.footer(R"(Examples:
  skindetect-model evaluate my.skinmodel --images photos --masks masks --worst errors
  skindetect-model evaluate --set test --context false --superpixels slic --json -o slic.json)");
  command.callback([&] {
    const Evaluation evaluation = evaluate(args.evaluate);
    const bool json = args.json || args.output.extension() == ".json";
    const std::string report =
        json ? report_json(evaluation, args.evaluate.detector) : report_table(evaluation);
    if (args.output.empty()) {
      std::cout << report;
    } else {
      write_output(args.output, report);
    }
  });
}

void add_info(CLI::App& app, Arguments& args) {
  CLI::App& command = *app.add_subcommand("info", "Show what a model holds");
  add_model_input(command, args.input);
  command.add_flag("--json", args.json, "JSON in place of the table");
  command.footer("Example:\n  skindetect-model info default");
  command.callback([&] { std::cout << (args.json ? info_json : info_table)(*open_model(args.input)); });
}

void add_plot(CLI::App& app, Arguments& args) {
  CLI::App& plot =
      *app.add_subcommand("plot", "Draw ROC curves, a histogram or a decision region")->require_subcommand(1);
  plot.footer(R"(Examples:
  skindetect-model plot roc bayes.json slic.json -o roc.svg
  skindetect-model plot histogram my.skinmodel -o histogram.svg
  skindetect-model plot region default --threshold 0.8 -o region.svg)");

  CLI::App& roc = *plot.add_subcommand("roc", "Detection against false positives");
  roc.add_option("reports", args.inputs, "Files from `evaluate --json`; their names label the curves")
      ->required();
  add_svg_output(roc, args.output);
  roc.callback([&] { write_output(args.output, plot_roc(args.inputs)); });

  CLI::App& histogram = *plot.add_subcommand("histogram", "The hue-saturation histograms");
  add_model_input(histogram, args.input);
  add_svg_output(histogram, args.output);
  histogram.callback([&] { write_output(args.output, plot_histogram(args.input)); });

  CLI::App& region = *plot.add_subcommand("region", "The colours that are called skin");
  add_model_input(region, args.evaluate.detector.model);
  add_decision(region, args.evaluate.detector);
  add_svg_output(region, args.output);
  region.callback([&] { write_output(args.output, plot_region(args.evaluate.detector)); });
}

void add_merge(CLI::App& app, Arguments& args) {
  CLI::App& command = *app.add_subcommand("merge", "Add up models that were trained with --plain");
  command.add_option("shards", args.inputs, "Models with the same bins")->required();
  add_notes(command, args.notes);
  add_output(command, args.output, "The model to write")->required();
  command.footer("Example:\n  skindetect-model merge shard-*.skinmodel -o all.skinmodel");
  command.callback([&] { save_with_notes(merge(args.inputs), args); });
}

void add_import(CLI::App& app, Arguments& args) {
  CLI::App& command = *app.add_subcommand("import", "Make a backproject model from an OpenCV histogram");
  command
      .add_option("file", args.input, "From cv::FileStorage: rows of hue 0-180, columns of saturation 0-256")
      ->required();
  command.add_option("--name", args.name, "Which matrix, if the file has several");
  add_notes(command, args.notes);
  add_output(command, args.output, "The model to write")->required();
  command.footer("Example:\n  skindetect-model import histogram.yml -o hand.skinmodel");
  command.callback([&] { save_with_notes(import_histogram(args.input, args.name), args); });
}

void add_ratios(CLI::App& app, Arguments& args) {
  CLI::App& command =
      *app.add_subcommand("ratios", "Export the log ratios that a context network is trained on");
  add_model_input(command, args.input);
  add_output(command, args.output, "Little-endian 32-bit floats, [red][green][blue]")->required();
  command.footer("Example:\n  skindetect-model ratios my.skinmodel -o ratios.f32");
  command.callback([&] {
    const std::shared_ptr<const Model> model = open_model(args.input);
    write_output(args.output, naming_file(args.input, [&] { return raw_log_ratios(*model); }));
  });
}

void add_attach(CLI::App& app, Arguments& args) {
  CLI::App& command = *app.add_subcommand("attach", "Give a model a context prior");
  add_model_input(command, args.input);
  command.add_option("--context", args.context, "The trainer's .json file, another model, or `default`")
      ->required();
  add_notes(command, args.notes);
  add_output(command, args.output, "The model to write")->required();
  command.footer("Example:\n  skindetect-model attach my.skinmodel --context default -o my.skinmodel");
  command.callback([&] {
    Model model = *open_model(args.input);
    model.context = read_context(args.context);
    naming_file(args.input, [&] { validate(model); });
    save_with_notes(std::move(model), args);
  });
}

int run(int argc, char** argv) {
  cv::setNumThreads(0);  // the tool's own threads take an image each
  CLI::App app("Trains, measures and inspects models for the skindetect element.", "skindetect-model");
  app.set_version_flag("--version", SKINDETECT_VERSION);
  app.require_subcommand(1);
  Arguments args;
  for (const auto add :
       {add_train, add_evaluate, add_info, add_plot, add_merge, add_import, add_ratios, add_attach}) {
    add(app, args);
  }
  app.footer(R"(Each command has its own --help. For example:
  skindetect-model train --images photos --masks masks -o my.skinmodel
  skindetect-model evaluate my.skinmodel --images test/photos --masks test/masks
  gst-launch-1.0 v4l2src ! skindetect model=my.skinmodel output=overlay ! autovideosink)");
  CLI11_PARSE(app, argc, argv);
  if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
  return EXIT_SUCCESS;
}

}  // namespace
}  // namespace skin::tool

int main(int argc, char** argv) {
  try {
    return skin::tool::run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "skindetect-model: " << error.what() << "\n";
    return EXIT_FAILURE;
  }
}
